/**
 * Deploys to Cloudflare. Every look-up comes before the first change, and the Worker goes live last, with its tables and
 * its secret in place. No step deletes or replaces anything but the code, so a run that stops is finished by the next.
 */

import { globSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { type AdminToken, adminTokenFor } from "../../cli/serve/data-folder.ts";
import { Failure, note } from "../../cli/terminal/terminal.ts";
import { lookUp, run, type Target, type Wrangler } from "./wrangler.ts";

const NO_SUCH_BUCKET = "[code: 10006]";

interface Resource {
  label: string;
  exists: boolean;
  /** The arguments with which wrangler creates it. */
  create: string[];
}

/** The names in a list that wrangler printed as JSON. */
function namesIn(json: string): string[] {
  return z
    .array(z.object({ name: z.string() }))
    .parse(JSON.parse(json))
    .map(({ name }) => name);
}

/**
 * `wrangler deploy` could create some of these, but too late: the database must be migrated before the Worker goes
 * live, and a queue that is only consumed must exist already.
 */
function findResources(wrangler: Wrangler, { database, bucket, queues }: Target): Resource[] {
  return [
    {
      label: `the database ${database}`,
      exists: namesIn(run(wrangler, ["d1", "list", "--json"])).includes(database),
      create: ["d1", "create", database],
    },
    {
      label: `the bucket ${bucket}`,
      exists: lookUp(wrangler, ["r2", "bucket", "info", bucket], NO_SUCH_BUCKET) !== undefined,
      create: ["r2", "bucket", "create", bucket],
    },
    ...queues.map((queue) => ({
      label: `the queue ${queue}`,
      exists: lookUp(wrangler, ["queues", "info", queue], `Queue "${queue}" does not exist.`) !== undefined,
      create: ["queues", "create", queue],
    })),
  ];
}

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

const SECRET = "ADMIN_TOKEN";
const SHORTEST_TOKEN = 32;

function hasSecret(wrangler: Wrangler, worker: string): boolean {
  const secrets = lookUp(wrangler, ["secret", "list", "--format", "json"], `Worker "${worker}" not found.`);
  return secrets !== undefined && namesIn(secrets).includes(SECRET);
}

/** Cloudflare never gives a secret back. So a token is on disk before it is sent, and a second try sends the same one. */
function firstToken(folder: string): AdminToken {
  if (process.env.CI && !process.env.TERMBOARD_ADMIN_TOKEN?.trim()) {
    throw new Failure(
      "A token made in CI would be lost with its machine. Set TERMBOARD_ADMIN_TOKEN to one of your own.",
    );
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const admin = adminTokenFor(folder);
  if (admin.token.length < SHORTEST_TOKEN) {
    const place = admin.file ?? "TERMBOARD_ADMIN_TOKEN";
    throw new Failure(
      `The token in ${place} is too short for a public site. Give it ${SHORTEST_TOKEN} characters or more.`,
    );
  }
  return admin;
}

/** The token goes to wrangler in a file, because every user of the machine can read a command line. */
function withSecretsFile(folder: string, token: string, use: (file: string) => void): void {
  const file = join(folder, "secrets.json");
  writeFileSync(file, JSON.stringify({ [SECRET]: token }), { mode: 0o600 });
  try {
    use(file);
  } finally {
    rmSync(file, { force: true });
  }
}

const CHECK_BUNDLE = ["deploy", "--dry-run"];

/** Wrangler gets the terminal, since it may ask for a workers.dev name, or whether to undo changes made in the dashboard. */
function publish(wrangler: Wrangler, ...args: string[]): void {
  note("Publishing …");
  run(wrangler, ["deploy", ...args], { terminal: true });
}

export function rehearse(wrangler: Wrangler, { worker, database, bucket, queues }: Target): void {
  run(wrangler, CHECK_BUNDLE, { terminal: true });
  note(`
Nothing was sent. A deploy would:
  1. create whichever is missing of the database ${database}, the bucket ${bucket}
     and the queues ${queues.join(" and ")};
  2. apply the new migrations;
  3. publish the Worker ${worker}, with a token for the organiser unless it has one.`);
}

/** A token that it makes is kept under `tokensFolder`, by the Worker's name. */
export function deploy(wrangler: Wrangler, target: Target, tokensFolder: string): void {
  note("Checking the bundle …");
  run(wrangler, CHECK_BUNDLE);

  note("Looking at the account …");
  const missing = findResources(wrangler, target).filter(({ exists }) => !exists);
  const folder = join(tokensFolder, target.worker);
  const admin = hasSecret(wrangler, target.worker) ? undefined : firstToken(folder);
  if (admin) note(`The organiser's token is in ${admin.file ?? "TERMBOARD_ADMIN_TOKEN"}. Keep a copy of it.`);

  for (const { label, create } of missing) {
    note(`Creating ${label} …`);
    run(wrangler, create);
  }
  note("Applying the migrations …");
  migrate(wrangler, target);

  if (!admin) {
    publish(wrangler);
    note("The organiser's token is unchanged.");
    return;
  }
  withSecretsFile(folder, admin.token, (file) => publish(wrangler, "--secrets-file", file));
  // Wrangler also ends with success when one of its questions is answered with no.
  if (!hasSecret(wrangler, target.worker)) throw new Failure("The Worker did not get its token. Run the deploy again.");
  note(`Sign in at the address above with the token in ${admin.file ?? "TERMBOARD_ADMIN_TOKEN"}.`);
}
