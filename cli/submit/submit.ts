import { parseResponse } from "hono/client";
import { count } from "../../core/formats/wording.ts";
import type { Receipt, SubmissionView } from "../../worker/api-types.ts";
import { connectAsUser } from "../client/connection.ts";
import { poll } from "../client/poll.ts";
import { Failure } from "../failure.ts";
import { uploadFile } from "../files.ts";
import { noteAbsent, noteWarnings, scoreTable } from "../scores.ts";
import { table } from "../table.ts";
import { note, print, printJson } from "../terminal.ts";

export interface SubmitOptions {
  task: string;
  testset: string;
  system?: string;
  condition?: string;
  team?: string;
  check?: boolean;
  json?: boolean;
}

export async function check(path: string, { task, testset: set, condition, json }: SubmitOptions): Promise<void> {
  const form = { file: uploadFile(path), condition };
  const { api } = connectAsUser();
  const report = await parseResponse(api.tasks[":task"].testsets[":set"].check.$post({ param: { task, set }, form }));
  if (json) return printJson(report);
  print(`${path} would be accepted: ${count(report.segments, "segment")}, read as ${report.format}.`);
  noteWarnings(report.warnings);
}

function receiptTable(receipt: Receipt, origin: string): string {
  const { left, limit, leftToday } = receipt.quota;
  return table([
    ["Submission", receipt.repeat ? `${receipt.id} (sent before, so it costs nothing)` : receipt.id],
    ["System", `${receipt.system}, of ${receipt.team}`],
    ["Test set", `${receipt.testSet}, condition ${receipt.condition}`],
    ["Arrived", receipt.arrivedAt],
    ["SHA-256", receipt.sha256],
    ["Quota", `${left} of ${limit} left${leftToday === null ? "" : `, ${leftToday} today`}`],
    ["Page", `${origin}/submissions/${receipt.id}`],
  ]);
}

function printScores(submission: SubmissionView): void {
  if (submission.blind) {
    note("Scored. This task shows no scores until its close.");
    return;
  }
  print(`\n${scoreTable(submission)}`);
  if (submission.scope === "live") note("These scores leave out the held-out segments, which count after the close.");
  noteAbsent(submission.absent);
}

export async function submit(path: string, system: string, options: SubmitOptions): Promise<void> {
  const { task, testset: set, condition, team, json } = options;
  const form = { file: uploadFile(path), system, condition, team };
  const { api, origin } = connectAsUser();
  const sending = api.tasks[":task"].testsets[":set"].submissions.$post({ param: { task, set }, form });
  const receipt = await parseResponse(sending);
  if (json) note(`Stored as ${receipt.id}. Waiting for its scores …`);
  else print(receiptTable(receipt, origin));

  const submission = await poll(
    () => parseResponse(api.submissions[":id"].$get({ param: { id: receipt.id } })),
    ({ status }) => status === "scored" || status === "failed",
  );
  const byMessage = [...receipt.warnings, ...submission.warnings].map((warning) => [warning.message, warning] as const);
  const warnings = [...new Map(byMessage).values()];
  if (json) printJson({ ...receipt, ...submission, warnings });
  if (submission.status === "failed") {
    throw new Failure(`Scoring failed, which uses no quota. Send the file again to retry. ${submission.error ?? ""}`);
  }
  if (json) return;
  printScores(submission);
  noteWarnings(warnings);
}
