// Every lookup comes before the first change, and the Worker goes live last, with its tables and its secret in place.
// No step deletes or replaces anything but the code, so a run that stops anywhere is finished by the next.
import { join } from "node:path";
import { Failure } from "../../cli/terminal/failure.ts";
import { note } from "../../cli/terminal/terminal.ts";
import { migrate } from "./migrations.ts";
import { findResources } from "./resources.ts";
import { firstToken, hasSecret, withSecretsFile } from "./secret.ts";
import type { Target } from "./target.ts";
import { run, type Wrangler } from "./wrangler.ts";

const CHECK_BUNDLE = ["deploy", "--dry-run"];

/** On the terminal, since wrangler may ask for a workers.dev name, or whether to undo changes made in the dashboard. */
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
