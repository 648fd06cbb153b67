/**
 * Every query of the Worker goes through this file, which gathers reads into batches and retries D1's passing errors.
 *
 * A call to D1 can take 100 ms, however little it asks. So the reads that are started before the event loop's next turn
 * go as one batch, and `Promise.all` is all that a feature needs. They succeed or fail together.
 *
 * After an error, a read is simply sent again. A write that reports an error may have been made all the same, with only
 * its reply lost. So each write ends by inserting a mark with a random id, in the same atomic batch. A second try of a
 * write that was made fails on that id or sooner, and changes nothing. The mark is then found, and the write counts as
 * a success.
 *
 * The mark restores two things of a lost reply: `meta.changes` of the last write, and the reads that follow it, which
 * are run again. It cannot restore the rows of a `RETURNING`, or a read before a write. Those calls fail with the
 * error that lost their reply, so use `meta.changes` to learn whether a conditional write acted.
 */

import { type Column, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { writeMarks } from "../../schema/tables/platform.ts";
import { withBackoff } from "./backoff.ts";
import { newId } from "./ids.ts";

/** Cloudflare's passing errors are many, and their wording changes. So the lasting ones are listed instead. */
const LASTING =
  /SQLITE_(?!BUSY|LOCKED|IOERR)|constraint failed|D1_(TYPE|COLUMN)|maximum .*(size|storage)|too many (API |sub)requests/i;

const isPassing = (error: unknown): boolean => !LASTING.test(String(error));

interface Query {
  text: string;
  values: unknown[];
}

interface Reply {
  results: Record<string, unknown>[];
  meta?: { changes: number };
}

const isWrite = ({ text }: Query): boolean => /\b(insert|update|delete)\b/i.test(text);
const givesRows = (query: Query): boolean => !isWrite(query) || /\breturning\b/i.test(query.text);

/**
 * A batch gives each row as an object, so of two joined columns called `id` only one would be left. SQLite gives the
 * columns of a subquery distinct names, and keeps its ORDER BY as long as the outer query has no join and no order.
 */
const withDistinctNames = ({ text, values }: Query): Query => ({ text: `select * from (${text})`, values });

/** Drizzle asks for the whole type of a binding, and calls only a few of its methods. */
function withMethods<Original extends object>(original: Original, methods: object): Original {
  return new Proxy(original, { get: (_, name) => Reflect.get(name in methods ? methods : original, name) });
}

class RetryingD1 {
  /** This counts the statements sent so far, retries and marks included. */
  queries = 0;
  readonly binding: D1Database;
  readonly #d1: D1Database;
  /** These reads are not sent yet. */
  #gathering: { queries: Query[]; replies: Promise<Reply[]> } | undefined;

  constructor(d1: D1Database) {
    this.#d1 = d1;
    this.binding = withMethods(d1, {
      prepare: (text: string) => this.#statement({ text, values: [] }),
      batch: (queries: Query[]) => this.#run(queries),
    });
  }

  /** Drizzle takes this for a prepared statement, and hands it back in a batch. */
  #statement(query: Query): Query & Record<"bind" | "run" | "all" | "raw", unknown> {
    const run = async (sent = query): Promise<Reply> => (await this.#run([sent]))[0];
    return {
      ...query,
      bind: (...values: unknown[]) => this.#statement({ text: query.text, values }),
      run,
      all: run,
      raw: async () => (await run(isWrite(query) ? query : withDistinctNames(query))).results.map(Object.values),
    };
  }

  #run(queries: Query[]): Promise<Reply[]> {
    return queries.some(isWrite) ? this.#write(queries) : this.#read(queries);
  }

  async #send(queries: Query[]): Promise<Reply[]> {
    this.queries += queries.length;
    return this.#d1.batch(queries.map(({ text, values }) => this.#d1.prepare(text).bind(...values)));
  }

  async #read(queries: Query[]): Promise<Reply[]> {
    if (!queries.length) return [];
    this.#gathering ??= this.#gather();
    const end = this.#gathering.queries.push(...queries);
    return (await this.#gathering.replies).slice(end - queries.length, end);
  }

  #gather(): { queries: Query[]; replies: Promise<Reply[]> } {
    const queries: Query[] = [];
    const replies = scheduler.wait(0).then(() => {
      this.#gathering = undefined;
      return withBackoff(isPassing, () => this.#send(queries));
    });
    return { queries, replies };
  }

  async #write(queries: Query[]): Promise<Reply[]> {
    const id = newId();
    const mark = { text: "insert into write_marks values (?, changes(), ?)", values: [id, Date.now()] };
    const errors: unknown[] = [];
    try {
      const replies = await withBackoff(isPassing, () =>
        this.#send([...queries, mark]).catch((error: unknown) => {
          errors.push(error);
          throw error;
        }),
      );
      return replies.slice(0, -1);
    } catch (error) {
      if (!errors.some(isPassing)) throw error;
      const [{ results }] = await this.#read([{ text: "select changes from write_marks where id = ?", values: [id] }]);
      if (!results.length) throw error;
      const last = queries.findLastIndex(isWrite);
      if (queries.slice(0, last + 1).some(givesRows)) throw errors[0];
      const earlier = queries.slice(0, last).map(() => ({ results: [] }));
      const made = { results: [], meta: { changes: Number(results[0].changes) } };
      return [...earlier, made, ...(await this.#read(queries.slice(last + 1)))];
    }
  }
}

export type Database = DrizzleD1Database;

/** D1 has no transactions, so whatever must happen together is gathered as statements for one `batch`. */
export type Statement = BatchItem<"sqlite">;

/** A mark is looked for only while its write is being retried. */
const MARKS_KEPT_MS = 30 * 60_000;

/** Gives the database, and a count of the queries that were sent to it. */
export function openDatabase(binding: D1Database): { db: Database; queriesSent(): number } {
  const retrying = new RetryingD1(binding);
  return { db: drizzle(retrying.binding), queriesSent: () => retrying.queries };
}

export async function deleteOldMarks(db: Database, now: number): Promise<void> {
  await db.delete(writeMarks).where(lt(writeMarks.madeAt, now - MARKS_KEPT_MS));
}

/** Makes an `IN` condition for a list of any length. D1 allows only 100 parameters, so the list travels as one. */
export function among(column: Column, values: readonly (string | number)[]): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify(values)}))`;
}
