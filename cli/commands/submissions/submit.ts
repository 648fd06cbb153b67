/**
 * `termboard submit`: checks or sends one output, and waits for its scores. A zip or a folder goes to submit-zip.ts.
 */

import { basename, dirname, resolve } from "node:path";
import type { Command } from "commander";
import { parseResponse } from "hono/client";
import { count, quote } from "../../../core/base/wording.ts";
import { isZip } from "../../../core/formats/files/archives.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { isUnplaced, mayNamePlace } from "../../../core/formats/placing-name.ts";
import { METRICS } from "../../../core/metrics/registry.ts";
import { connectAsUser } from "../../client/connection.ts";
import { Refused } from "../../client/send.ts";
import { asUpload, inputFile } from "../../terminal/files.ts";
import { noteWarnings, scoreTable } from "../../terminal/scores.ts";
import { table } from "../../terminal/table.ts";
import { Failure, note, print, printJson } from "../../terminal/terminal.ts";
import {
  awaitScoring,
  describeFailure,
  describeReceipt,
  loadTask,
  noteFlags,
  printScores,
  printTerms,
  quotaOf,
  receiptTable,
  type SubmitOptions,
  scoresOf,
} from "./receipts.ts";
import { type CheckReport, checkPlaces, checkZip, isFolder, submitZip, zipFolder } from "./submit-zip.ts";

/** This is checked before anything is sent, so that a misspelt metric costs no quota. */
async function requireKnownMetrics(options: SubmitOptions): Promise<void> {
  if (!options.metrics) return;
  const { externalMetrics } = await loadTask(connectAsUser(), options);
  const known = [...METRICS, ...externalMetrics].map(({ id }) => id);
  const unknown = options.metrics.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  throw new Failure(`There is no metric ${quote(unknown)}. Choose from ${known.join(", ")}.`);
}

async function checkFile(file: InputFile, set: string, options: SubmitOptions): Promise<void> {
  const { task, system, condition, team, encoding } = options;
  const form = { file: asUpload(file), system, condition, team, encoding };
  const { api } = connectAsUser();
  const report = await parseResponse(api.tasks[":task"].testsets[":set"].check.$post({ param: { task, set }, form }));
  printCheck(file, set, report, options);
}

type FileCheck = Omit<CheckReport["files"][number], "file" | "testSet" | "system"> & { system: string | null };

function printCheck(file: InputFile, set: string, report: FileCheck, { json }: SubmitOptions): void {
  if (json) {
    printJson(report);
    return;
  }
  print(`${file.name} would be accepted: ${count(report.segments, "segment")}, read as ${report.format}.`);
  print(
    table([
      ["Submission", describeReceipt(report)],
      ...(report.system === null ? [] : [["System", report.system]]),
      ["Test set", `${set}, condition ${report.condition}`],
      ["Quota then", quotaOf(report)],
    ]),
  );
  printTerms(report.terms);
  noteWarnings(report.warnings);
}

async function submitFile(file: InputFile, set: string, system: string, options: SubmitOptions): Promise<void> {
  const { task, condition, team, encoding, json } = options;
  const form = { file: asUpload(file), system, condition, team, encoding };
  const connection = connectAsUser();
  const sending = connection.api.tasks[":task"].testsets[":set"].submissions.$post({ param: { task, set }, form });
  const receipt = await parseResponse(sending);
  if (json) note(`Stored as ${receipt.id}. Waiting for its scores …`);
  else print(receiptTable(receipt, connection.origin));

  const submission = await awaitScoring(connection, receipt);
  if (json) printJson(submission);
  if (submission.status === "failed") throw new Failure(describeFailure(submission));
  if (json) return;
  if (!submission.withheld) {
    const describe = (metrics: string[]): string => scoreTable(scoresOf(submission), metrics);
    printScores(submission, await loadTask(connection, options), options, describe);
  }
  noteWarnings(submission.warnings);
  noteFlags(submission);
}

/** The server finds the board of a file that came with no test set or no system. --system can still rename it. */
async function submitByName(file: InputFile, options: SubmitOptions): Promise<void> {
  // The server is told of a track's folder, and of no other.
  const track = /^track.*/i.exec(basename(dirname(resolve(file.name))))?.[0];
  const unnamed = { ...options, system: undefined };
  const { files, warnings } = await checkPlaces(connectAsUser(), file, unnamed, options.testset ?? track);
  const [found] = files;
  const placed = { ...options, condition: found.condition, system: options.system ?? found.system };
  if (!options.check) return submitFile(file, found.testSet, placed.system, placed);
  if (placed.system !== found.system) return checkFile(file, found.testSet, placed);
  printCheck(file, found.testSet, { ...found, warnings: [...found.warnings, ...warnings] }, options);
}

export async function submit(path: string, options: SubmitOptions, command: Command): Promise<void> {
  const file = isFolder(path) ? zipFolder(path) : inputFile(path);
  await requireKnownMetrics(options);
  if (isZip(file)) return options.check ? checkZip(file, options) : submitZip(file, options);
  const { testset, system, check } = options;
  if (testset !== undefined && check) return checkFile(file, testset, options);
  if (testset !== undefined && system !== undefined) return submitFile(file, testset, system, options);
  try {
    if (mayNamePlace(basename(path))) return await submitByName(file, options);
  } catch (error) {
    // A name such as gpt-4.1.txt only looks as if it named a board. With --testset, it is --system that is missing.
    if (testset === undefined || !(error instanceof Refused && isUnplaced(error.code))) throw error;
  }
  const missing = testset === undefined ? "testset" : "system";
  return command.error(
    `error: --${missing} is required, unless the file's name gives it, as my-system.en-fr.proper.txt does`,
  );
}
