import { globSync } from "node:fs";
import * as z from "zod";
import { Failure } from "../../cli/terminal/failure.ts";
import type { Target } from "./target.ts";
import { run, type Wrangler } from "./wrangler.ts";

const Ledger = z.tuple([z.object({ results: z.array(z.object({ name: z.string() })) })]);

function appliedTo(wrangler: Wrangler, database: string): string[] {
  const query = ["d1", "execute", database, "--remote", "--json", "--command", "SELECT name FROM d1_migrations"];
  const [{ results }] = Ledger.parse(JSON.parse(run(wrangler, query)));
  return results.map(({ name }) => name);
}

/** Wrangler's exit code does not show a database that is ahead of the code, nor every failed migration. The ledger does. */
export function migrate(wrangler: Wrangler, { database, migrationsFolder }: Target): void {
  const report = run(wrangler, ["d1", "migrations", "apply", database, "--remote"]);
  const known = globSync("*.sql", { cwd: migrationsFolder }).sort();
  const applied = appliedTo(wrangler, database);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new Failure(`The database comes from a newer Termboard (it has the migration ${unknown}). Upgrade this one.`);
  }
  const pending = known.find((name) => !applied.includes(name));
  if (pending) throw new Failure(`${report}\nThe migration ${pending} was not applied, so nothing was published.`);
}
