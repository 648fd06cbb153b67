import { parseResponse } from "hono/client";
import type { Receipt, SubmissionView } from "../../../worker/api-types.ts";
import type { Connection } from "../../client/connection.ts";
import { poll } from "../../client/send.ts";
import { noteAbsent, type Scored } from "../../terminal/scores.ts";
import { note, print } from "../../terminal/terminal.ts";

/** A receipt, and what became of its submission. */
export type Outcome = Receipt & SubmissionView;

export const OUTCOMES: Record<Receipt["outcome"], string> = {
  new: "new",
  repeat: "sent before, so it costs nothing",
  reinstated: "sent before, and reinstated for free",
  retried: "sent before, and scored again after a failure",
};

export function describeOutcome({ outcome, late }: Pick<Receipt, "outcome" | "late">): string {
  return late ? `${OUTCOMES[outcome]}, late` : OUTCOMES[outcome];
}

export function describeQuota({ left, limit, leftToday }: Receipt["quota"]): string {
  return `${left} of ${limit} left${leftToday === null ? "" : `, ${leftToday} today`}`;
}

export async function awaitOutcome({ api }: Connection, receipt: Receipt): Promise<Outcome> {
  const submission = await poll(
    () => parseResponse(api.submissions[":id"].$get({ param: { id: receipt.id }, query: {} })),
    ({ status }) => status === "scored" || status === "failed",
  );
  const byMessage = [...receipt.warnings, ...submission.warnings].map((warning) => [warning.message, warning] as const);
  const { arrivedAt } = receipt;
  return { ...receipt, ...submission, arrivedAt, warnings: [...new Map(byMessage).values()] };
}

export function describeFailure({ error }: Outcome): string {
  return `Scoring failed, which uses no quota. Send the file again to retry. ${error ?? ""}`;
}

/** Intervals are for the page and for --json. */
export function scoresOf({ scores, signatures }: Outcome): Scored {
  return { scores, signatures };
}

/** With what the reader must know of scores like this outcome's, or with the reason why there are none. */
export function printScores({ blind, scope, absent }: Outcome, scores: string): void {
  if (blind) {
    note("Scored. This task shows no scores until its close.");
    return;
  }
  print(`\n${scores}`);
  if (scope === "live") note("These scores leave out the held-out segments, which count after the close.");
  noteAbsent(absent);
}
