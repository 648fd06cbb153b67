import { parseResponse } from "hono/client";
import { count } from "../../../core/base/wording.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import type { Receipt } from "../../../worker/api-types.ts";
import { connectAsUser } from "../../client/connection.ts";
import { Failure } from "../../terminal/failure.ts";
import { asUpload } from "../../terminal/files.ts";
import { noteWarnings, scoreTable } from "../../terminal/scores.ts";
import { table } from "../../terminal/table.ts";
import { note, print, printJson } from "../../terminal/terminal.ts";
import type { SubmitOptions } from "./command.ts";
import {
  awaitOutcome,
  describeFailure,
  describeOutcome,
  describeQuota,
  OUTCOMES,
  printScores,
  scoresOf,
} from "./outcome.ts";

const quotaOf = ({ baseline, quota }: Pick<Receipt, "baseline" | "quota">): string =>
  baseline ? "does not apply to a baseline" : describeQuota(quota);

export async function check(file: InputFile, set: string, options: SubmitOptions): Promise<void> {
  const { task, system, condition, team, encoding, json } = options;
  const form = { file: asUpload(file), system, condition, team, encoding };
  const { api } = connectAsUser();
  const report = await parseResponse(api.tasks[":task"].testsets[":set"].check.$post({ param: { task, set }, form }));
  if (json) return printJson(report);
  print(`${file.name} would be accepted: ${count(report.segments, "segment")}, read as ${report.format}.`);
  print(
    table([
      ["Submission", describeOutcome(report)],
      ...(report.system === null ? [] : [["System", report.system]]),
      ["Test set", `${set}, condition ${report.condition}`],
      ["Quota then", quotaOf(report)],
    ]),
  );
  noteWarnings(report.warnings);
}

export function receiptTable(receipt: Receipt, origin: string): string {
  return table([
    ["Submission", receipt.repeat ? `${receipt.id} (${OUTCOMES[receipt.outcome]})` : receipt.id],
    ["System", `${receipt.system}, of ${receipt.team}`],
    ["Test set", `${receipt.testSet}, condition ${receipt.condition}`],
    ["Arrived", receipt.late ? `${receipt.arrivedAt} (late, so it is not ranked)` : receipt.arrivedAt],
    ["SHA-256", receipt.sha256],
    ["Quota", quotaOf(receipt)],
    ["Page", `${origin}/submissions/${receipt.id}`],
  ]);
}

export async function submit(file: InputFile, set: string, system: string, options: SubmitOptions): Promise<void> {
  const { task, condition, team, encoding, json } = options;
  const form = { file: asUpload(file), system, condition, team, encoding };
  const connection = connectAsUser();
  const sending = connection.api.tasks[":task"].testsets[":set"].submissions.$post({ param: { task, set }, form });
  const receipt = await parseResponse(sending);
  if (json) note(`Stored as ${receipt.id}. Waiting for its scores …`);
  else print(receiptTable(receipt, connection.origin));

  const outcome = await awaitOutcome(connection, receipt);
  if (json) printJson(outcome);
  if (outcome.status === "failed") throw new Failure(describeFailure(outcome));
  if (json) return;
  printScores(outcome, scoreTable(scoresOf(outcome)));
  noteWarnings(outcome.warnings);
}
