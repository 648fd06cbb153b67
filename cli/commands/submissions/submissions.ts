import { type InferRequestType, parseResponse } from "hono/client";
import { WITHHELD } from "../../../core/reports/flags.ts";
import { labelsWith } from "../../../core/reports/labels.ts";
import { statesOf, submissionsTable } from "../../../core/reports/submissions.ts";
import { officialMetrics } from "../../../core/reports/tracks.ts";
import type { SubmissionView } from "../../../worker/api-types.ts";
import { answer, facts, type InTask, type Printing, type Saving, saveDownload } from "../../client/answer.ts";
import { type Connection, connectAsAnyone, connectAsUser, pathPart } from "../../client/connection.ts";
import { noteWarnings, scoreTable } from "../../terminal/scores.ts";
import { terminalTable } from "../../terminal/table.ts";
import { receiptTable } from "./receipts.ts";

export interface ListOptions extends InTask {
  testset?: string;
  team?: string;
}

type Changes = InferRequestType<Connection["api"]["submissions"][":id"]["$patch"]>["json"];

const pathTo = (id: string): { param: { id: string } } => ({ param: { id: pathPart(id) } });

function describeSubmission(submission: SubmissionView): string {
  return facts({
    Submission: submission.id,
    System: `${submission.system}, of ${submission.team}`,
    "Test set": `${submission.testSet} of ${submission.task}, condition ${submission.condition}`,
    Arrived: submission.arrivedAt,
    File: submission.file?.name,
    "SHA-256": submission.file?.sha256,
    Status: statesOf(submission).join(", "),
    Flags: submission.flags.join(", "),
    Cleared: submission.clearedFlags.join(", "),
    "Hidden for": submission.hiddenReason,
    Error: submission.error,
  });
}

function describeScores(submission: SubmissionView): string {
  if (submission.status !== "scored") return "It has no scores yet.";
  if (submission.blind) return "This task shows no scores until its close.";
  if (submission.withheld) return WITHHELD;
  const scope = submission.scope === "live" ? "Without the held-out segments" : "On all segments";
  return `${scope}:\n${scoreTable(submission)}`;
}

export async function listSubmissions({ task, json, ...filters }: ListOptions): Promise<void> {
  const { api } = connectAsUser();
  // An upload between two pages moves a submission from one to the next.
  const byId = new Map<string, SubmissionView>();
  for (let offset = 0, more = true; more; ) {
    const page = await parseResponse(
      api.tasks[":task"].submissions.$get({ param: { task }, query: { ...filters, offset } }),
    );
    for (const submission of page.submissions) byId.set(submission.id, submission);
    offset += page.submissions.length;
    more = page.more;
  }
  const submissions = [...byId.values()];
  const rules = await parseResponse(api.tasks[":task"].$get({ param: { task } }));
  const metrics = officialMetrics(rules).map(labelsWith(rules.externalMetrics));
  answer({ json }, { submissions }, terminalTable(submissionsTable(submissions, metrics)));
}

export async function showSubmission(id: string, options: Printing): Promise<void> {
  const submission = await parseResponse(connectAsAnyone().api.submissions[":id"].$get({ ...pathTo(id), query: {} }));
  answer(options, submission, `${describeSubmission(submission)}\n\n${describeScores(submission)}`);
  if (!options.json) noteWarnings(submission.warnings);
}

export async function downloadSubmission(id: string, options: Saving): Promise<void> {
  await saveDownload(await connectAsAnyone().api.submissions[":id"].file.$get(pathTo(id)), options, `${id}.`);
}

export async function actOn(id: string, action: "withdraw" | "retry", options: Printing): Promise<void> {
  const submission = await parseResponse(connectAsUser().api.submissions[":id"][action].$post(pathTo(id)));
  answer(options, submission, describeSubmission(submission));
}

export async function reinstate(id: string, options: Printing): Promise<void> {
  const { api, origin } = connectAsUser();
  const receipt = await parseResponse(api.submissions[":id"].reinstate.$post(pathTo(id)));
  answer(options, receipt, receiptTable(receipt, origin));
  if (!options.json) noteWarnings(receipt.warnings);
}

/** Clears the flags that the entry has. One that has none is cleared of term stuffing in advance. */
export async function clear(id: string, { unset, ...options }: Printing & { unset?: boolean }): Promise<void> {
  if (unset) return moderate(id, { clearedFlags: [] }, options);
  const { flags, clearedFlags } = await parseResponse(
    connectAsUser().api.submissions[":id"].$get({ ...pathTo(id), query: {} }),
  );
  const all = [...clearedFlags, ...flags];
  return moderate(id, all.length > 0 ? { clearedFlags: all } : { stuffingCleared: true }, options);
}

export async function moderate(id: string, json: Changes, options: Printing): Promise<void> {
  const submission = await parseResponse(connectAsUser().api.submissions[":id"].$patch({ ...pathTo(id), json }));
  answer(options, submission, describeSubmission(submission));
}
