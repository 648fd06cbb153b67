/**
 * What `termboard submit` does alike for one file and for a zip: it waits for the scores, and prints what came back.
 */
import { parseResponse } from "hono/client";
import { nameFlags, WITHHELD } from "../../../core/reports/flags.ts";
import { describeHandoutCheck, handoutCheckTable } from "../../../core/reports/handout-check.ts";
import type { SystemScores } from "../../../core/reports/scores.ts";
import type { HandoutCheck } from "../../../core/terms/handout-check.ts";
import type { Receipt, SubmissionView, TaskView } from "../../../worker/api-types.ts";
import type { Connection } from "../../client/connection.ts";
import { poll } from "../../client/send.ts";
import type { MetricOptions } from "../../terminal/options.ts";
import { metricsToPrint, noteAbsent, noteOtherMetrics } from "../../terminal/scores.ts";
import { table, terminalTable } from "../../terminal/table.ts";
import { note, print, visible } from "../../terminal/terminal.ts";

export interface SubmitOptions extends MetricOptions {
  task: string;
  testset?: string;
  system?: string;
  condition?: string;
  team?: string;
  encoding?: string;
  check?: boolean;
  json?: boolean;
}

/** A receipt, joined with its submission once that has been scored or has failed. */
export type Finished = Receipt & SubmissionView;

const MOST_TERMS_SHOWN = 100;

const RECEIPT_WORDS: Record<Receipt["outcome"], string> = {
  new: "new",
  repeat: "sent before, so it costs nothing",
  reinstated: "sent before, and reinstated for free",
  retried: "sent before, and scored again after a failure",
};

export function describeReceipt({ outcome, late }: Pick<Receipt, "outcome" | "late">): string {
  return late ? `${RECEIPT_WORDS[outcome]}, late` : RECEIPT_WORDS[outcome];
}

function describeQuota({ left, limit, leftToday }: Receipt["quota"]): string {
  return `${left} of ${limit} left${leftToday === null ? "" : `, ${leftToday} today`}`;
}

export async function awaitScoring({ api }: Connection, receipt: Receipt): Promise<Finished> {
  const submission = await poll(
    () => parseResponse(api.submissions[":id"].$get({ param: { id: receipt.id }, query: {} })),
    ({ status }) => status === "scored" || status === "failed",
  );
  const ofFile = receipt.warnings.filter(({ code }) => !submission.flags.some((flag) => flag === code));
  const byMessage = [...ofFile, ...submission.warnings].map((warning) => [warning.message, warning] as const);
  const { arrivedAt } = receipt;
  return { ...receipt, ...submission, arrivedAt, warnings: [...new Map(byMessage).values()] };
}

export function describeFailure({ error }: Finished): string {
  return `Scoring failed, which uses no quota. Send the file again to retry. ${error ?? ""}`;
}

/** Leaves out the intervals, which only the page and --json give. */
export function scoresOf({ scores, signatures }: Finished): SystemScores {
  return { scores, signatures };
}

function officialMetric({ metric, tracks, testSets }: TaskView, testSet: string): string {
  const track = testSets.find(({ slug }) => slug === testSet)?.track;
  return tracks.find(({ slug }) => slug === track)?.metric ?? metric;
}

export function loadTask({ api }: Connection, { task }: SubmitOptions): Promise<TaskView> {
  return parseResponse(api.tasks[":task"].$get({ param: { task } }));
}

/** Prints the table that `describe` makes, with the notes that go with it, or else says that the task is blind. */
export function printScores(
  submission: Finished,
  task: TaskView,
  options: MetricOptions,
  describe: (metrics: string[]) => string,
): void {
  const { blind, scope, absent, testSet } = submission;
  if (blind) {
    note("Scored. This task shows no scores until its close.");
    return;
  }
  const metrics = metricsToPrint(submission, options, officialMetric(task, testSet));
  print(`\n${describe(metrics)}`);
  noteOtherMetrics(submission, metrics, "--all, or `termboard submission show ID`, prints");
  if (scope === "live") note("These scores leave out the held-out segments, which count after the close.");
  const asked = options.metrics;
  const relevant = Object.entries(absent).filter(([id]) => !asked || asked.includes(id));
  noteAbsent(Object.fromEntries(relevant), asked !== undefined);
}

export function noteFlags({ flags, withheld }: Finished, name = "It"): void {
  if (flags.length === 0) return;
  note(
    `${name} is flagged for ${nameFlags(flags)}, and has no rank. ${withheld ? WITHHELD : "The organiser can clear it."}`,
  );
}

export const quotaOf = ({ baseline, quota }: Pick<Receipt, "baseline" | "quota">): string =>
  baseline ? "does not apply to a baseline" : describeQuota(quota);

/** `about` names the file, where several were checked. */
export function printTerms(terms: HandoutCheck | undefined, about?: string): void {
  if (!terms) return;
  const shown = terms.items.slice(0, MOST_TERMS_SHOWN);
  const hint = shown.length < terms.items.length ? " --json has more." : "";
  print(
    `\n${about === undefined ? "" : `${visible(about)}: `}${describeHandoutCheck({ ...terms, items: shown })}${hint}`,
  );
  if (shown.length > 0) print(terminalTable(handoutCheckTable(shown)));
}

export function receiptTable(receipt: Receipt, origin: string): string {
  return table([
    ["Submission", receipt.repeat ? `${receipt.id} (${RECEIPT_WORDS[receipt.outcome]})` : receipt.id],
    ["System", `${receipt.system}, of ${receipt.team}`],
    ["Test set", `${receipt.testSet}, condition ${receipt.condition}`],
    ["Arrived", receipt.late ? `${receipt.arrivedAt} (late, so it is not ranked)` : receipt.arrivedAt],
    ["SHA-256", receipt.sha256],
    ["Quota", quotaOf(receipt)],
    ["Page", `${origin}/submissions/${receipt.id}`],
  ]);
}
