import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Miniflare } from "miniflare";
import { causeOf, Failure } from "../terminal/terminal.ts";

type Database = Awaited<ReturnType<Miniflare["getD1Database"]>>;

// This is the table that `wrangler d1 migrations apply` keeps, so that either tool can carry on from the other.
const LEDGER = `CREATE TABLE IF NOT EXISTS d1_migrations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT UNIQUE,
  applied_at TIMESTAMP DEFAULT CURRENT_TIMESTAMP NOT NULL
)`;

async function appliedTo(database: Database): Promise<string[]> {
  await database.prepare(LEDGER).run();
  const { results } = await database.prepare("SELECT name FROM d1_migrations").all<{ name: string }>();
  return results.map(({ name }) => name);
}

/** One batch is one transaction: a migration and its record land together or not at all. */
async function apply(database: Database, folder: string, name: string): Promise<void> {
  try {
    await database.batch([
      // The whole file is prepared at once, since each `prepare` is a request to workerd.
      database.prepare(readFileSync(join(folder, name), "utf8")),
      database.prepare("INSERT INTO d1_migrations (name) VALUES (?)").bind(name),
    ]);
  } catch (error) {
    throw new Failure(`The migration ${name} failed and was undone: ${causeOf(error)}`);
  }
}

export async function migrate(database: Database, folder: string): Promise<void> {
  const known = globSync("*.sql", { cwd: folder }).sort();
  const applied = await appliedTo(database);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Failure(
      `The data folder comes from a newer Termboard (it has the migration ${unknown}). Upgrade this one.`,
    );
  }
  for (const name of known) if (!applied.includes(name)) await apply(database, folder, name);
}
