/** The table of a task's log, and the words for its entries. */
import { inTerminal, type Table } from "./table.ts";

const ACTIONS: Record<string, string> = {
  "task.create": "Created the task",
  "task.change": "Changed the rules",
  "task.publish": "Published the results",
  "track.create": "Created a track",
  "track.change": "Changed a track",
  "track.delete": "Deleted a track",
  "test_set.import": "Imported a test set",
  "test_set.change": "Changed a test set",
  "test_set.accept_variants": "Accepted variants",
  "test_set.rule_out": "Ruled out false matches",
  "test_set.rescore": "Re-scored a test set",
  "test_set.release": "Released a test set",
  "test_set.delete": "Deleted a test set",
  "handout.add": "Handed out a file",
  "handout.replace": "Replaced a handed-out file",
  "handout.remove": "Removed a handed-out file",
  "term_bank.create": "Created a term bank",
  "term_bank.apply": "Annotated a test set from a term bank",
  "term_bank.delete": "Deleted a term bank",
  "external_metric.declare": "Declared an external metric",
  "external_metric.replace_token": "Replaced a scorer’s token",
  "external_metric.revoke_token": "Revoked a scorer’s token",
  "external_metric.delete": "Removed an external metric",
  "campaign.start": "Started a campaign",
  "campaign.start_early": "Started a campaign before the close",
  "campaign.close": "Closed a campaign",
  "campaign.show": "Put a campaign’s scores on its board",
  "campaign.hide": "Took a campaign’s scores off its board",
  "campaign.delete": "Deleted a campaign",
  "rater.replace_link": "Replaced a rater’s link",
  "rater.revoke_link": "Revoked a rater’s link",
  "campaign.import_judgements": "Imported judgements",
  "team.add": "Added a team",
  "team.change": "Changed a team",
  "team.replace_token": "Replaced a team’s token",
  "team.revoke_token": "Revoked a team’s token",
  "system.change": "Changed a system",
  "submission.add": "Submitted an output",
  "submission.change": "Ruled on a submission",
  "submission.retry": "Retried a submission",
  "submission.withdraw": "Withdrew a submission",
  "organiser.add": "Named an organiser",
  "organiser.replace_token": "Replaced an organiser’s token",
  "organiser.remove": "Removed an organiser",
};

/** An action that has no words here shows under its own name. */
export const describeAction = (action: string): string => ACTIONS[action] ?? action;

const describeField = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(describeValue).join("; ") || "none";
  if (value === null || value === "") return "none";
  if (typeof value !== "object") return String(value);
  const fields = Object.entries(value).map(([name, inner]) => `${describeField(name)} ${describeValue(inner)}`);
  return fields.join(", ");
}

interface LogRow {
  at: string;
  actor: string;
  action: string;
  details: Record<string, unknown>;
}

export function detailsOf({ details }: LogRow): { name: string; value: string }[] {
  return Object.entries(details).map(([name, value]) => ({ name: describeField(name), value: describeValue(value) }));
}

/** A terminal keeps to one line for each entry. */
function shortDetails(entry: LogRow): string {
  const all = detailsOf(entry).map(({ name, value }) => `${name}: ${value}`);
  return all.join("; ").replace(/^(.{100}).+/su, "$1…");
}

/** A page fills the column `when` with a time in the reader's zone, and lists the details under `what`. */
export function logTable<Row extends LogRow>(rows: readonly Row[]): Table<Row> {
  return {
    rows,
    empty: "The log is empty.",
    columns: [
      {
        id: "when",
        title: "When and who",
        terminalTitle: "when",
        cell: ({ at, actor }) => ({ value: at, note: actor }),
      },
      inTerminal("who", ({ actor }) => actor),
      { id: "what", title: "What", terminalTitle: "what", cell: ({ action }) => describeAction(action) },
      inTerminal("details", shortDetails),
    ],
  };
}
