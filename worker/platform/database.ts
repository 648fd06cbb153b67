import { type Column, lt, type SQL, sql } from "drizzle-orm";
import type { BatchItem } from "drizzle-orm/batch";
import { type DrizzleD1Database, drizzle } from "drizzle-orm/d1";
import { writeMarks } from "../../schema/tables/platform.ts";
import { withBackoff } from "./backoff.ts";
import { newId } from "./ids.ts";

/**
 * Every query of the Worker goes through this file, which retries D1's passing errors.
 *
 * A read is simply sent again. A write that reports an error may have been made all the same, with only its reply lost.
 * So each write ends by inserting a mark with a random id, in the same atomic batch. A second try of a write that was
 * made fails on that id or sooner, and changes nothing. The mark is then found, and the write counts as a success.
 *
 * The mark restores two things of a lost reply: `meta.changes` of the last write, and the reads that follow it, which
 * are run again. It cannot restore the rows of a `RETURNING`, or a read before a write. Those calls fail with the
 * error that lost their reply, so use `meta.changes` to learn whether a conditional write acted.
 */

/** Cloudflare's passing errors are many, and their wording changes. So the lasting ones are listed instead. */
const LASTING =
  /SQLITE_(?!BUSY|LOCKED|IOERR)|constraint failed|D1_(TYPE|COLUMN)|maximum .*(size|storage)|too many (API |sub)requests/i;

const isPassing = (error: unknown): boolean => !LASTING.test(String(error));

interface Query {
  text: string;
  bound: D1PreparedStatement;
}

interface Reply {
  results: Record<string, unknown>[];
  meta?: { changes: number };
}

const isWrite = ({ text }: Query): boolean => /\b(insert|update|delete)\b/i.test(text);
const givesRows = (query: Query): boolean => !isWrite(query) || /\breturning\b/i.test(query.text);

/** Drizzle asks for the whole type of a binding, and calls only a few of its methods. */
function withMethods<Original extends object>(original: Original, methods: object): Original {
  return new Proxy(original, { get: (_, name) => Reflect.get(name in methods ? methods : original, name) });
}

class RetryingD1 {
  /** This counts the statements sent so far, retries and marks included. */
  queries = 0;
  readonly binding: D1Database;
  readonly #d1: D1Database;
  readonly #queryOf = new WeakMap<D1PreparedStatement, Query>();

  constructor(d1: D1Database) {
    this.#d1 = d1;
    this.binding = withMethods(d1, {
      prepare: (text: string) => this.#statement({ text, bound: d1.prepare(text) }),
      batch: (statements: D1PreparedStatement[]) => {
        const queries = statements.flatMap((statement) => this.#queryOf.get(statement) ?? []);
        return queries.some(isWrite) ? this.#write(queries) : this.#readAll(queries);
      },
    });
  }

  #statement(query: Query): D1PreparedStatement {
    const { text, bound } = query;
    const write = async (): Promise<Reply> => (await this.#write([query]))[0];
    const run = (): Promise<Reply> => (isWrite(query) ? write() : this.#read(1, () => bound.all()));
    const statement = withMethods(bound, {
      bind: (...values: unknown[]) => this.#statement({ text, bound: bound.bind(...values) }),
      run,
      all: run,
      raw: async () => (isWrite(query) ? (await write()).results.map(Object.values) : this.#read(1, () => bound.raw())),
    });
    this.#queryOf.set(statement, query);
    return statement;
  }

  #read<Result>(queries: number, read: () => Promise<Result>): Promise<Result> {
    return withBackoff(isPassing, () => {
      this.queries += queries;
      return read();
    });
  }

  async #readAll(queries: Query[]): Promise<Reply[]> {
    if (!queries.length) return [];
    return this.#read(queries.length, () =>
      this.#d1.batch<Reply["results"][number]>(queries.map(({ bound }) => bound)),
    );
  }

  async #write(queries: Query[]): Promise<Reply[]> {
    const id = newId();
    const mark = this.#d1.prepare("insert into write_marks values (?, changes(), ?)").bind(id, Date.now());
    const statements = [...queries.map(({ bound }) => bound), mark];
    const errors: unknown[] = [];
    try {
      const replies = await withBackoff(isPassing, () => {
        this.queries += statements.length;
        return this.#d1.batch<Reply["results"][number]>(statements).catch((error: unknown) => {
          errors.push(error);
          throw error;
        });
      });
      return replies.slice(0, -1);
    } catch (error) {
      if (!errors.some(isPassing)) throw error;
      const lookUp = this.#d1.prepare("select changes from write_marks where id = ?").bind(id);
      const [made] = (await this.#read(1, () => lookUp.all<{ changes: number }>())).results;
      if (!made) throw error;
      const last = queries.findLastIndex(isWrite);
      if (queries.slice(0, last + 1).some(givesRows)) throw errors[0];
      const earlier = queries.slice(0, last).map(() => ({ results: [] }));
      return [...earlier, { results: [], meta: made }, ...(await this.#readAll(queries.slice(last + 1)))];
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
