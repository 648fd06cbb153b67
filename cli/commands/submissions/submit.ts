/** `termboard submit`: checks or sends one output, or a zip or a folder of them, and waits for the scores. */

import { basename, dirname, resolve } from "node:path";
import type { Command } from "commander";
import { type InferResponseType, parseResponse } from "hono/client";
import { count, quote } from "../../../core/base/wording.ts";
import { isZip } from "../../../core/formats/files/archives.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { isUnplaced, mayNamePlace } from "../../../core/formats/placing-name.ts";
import { METRICS } from "../../../core/metrics/registry.ts";
import { checklistTable } from "../../../core/reports/checklist.ts";
import { nameFlags, WITHHELD } from "../../../core/reports/flags.ts";
import { describeHandoutCheck, handoutCheckTable } from "../../../core/reports/handout-check.ts";
import type { SystemScores } from "../../../core/reports/scores.ts";
import type { HandoutCheck } from "../../../core/terms/handout-check.ts";
import type { Checklist, Receipt, SubmissionView, TaskView } from "../../../worker/api-types.ts";
import { listing } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { poll, Refused } from "../../client/send.ts";
import { asUpload, inputFile } from "../../terminal/files.ts";
import type { MetricOptions } from "../../terminal/options.ts";
import {
  describeSystems,
  metricsToPrint,
  noteAbsent,
  noteOtherMetrics,
  noteWarnings,
  scoreTable,
} from "../../terminal/scores.ts";
import { table, terminalTable } from "../../terminal/table.ts";
import { Failure, note, print, printJson, visible } from "../../terminal/terminal.ts";
import { isFolder, zipFolder } from "./folder.ts";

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
type Finished = Receipt & SubmissionView;

const MOST_TERMS_SHOWN = 100;

const RECEIPT_WORDS: Record<Receipt["outcome"], string> = {
  new: "new",
  repeat: "sent before, so it costs nothing",
  reinstated: "sent before, and reinstated for free",
  retried: "sent before, and scored again after a failure",
};

function describeReceipt({ outcome, late }: Pick<Receipt, "outcome" | "late">): string {
  return late ? `${RECEIPT_WORDS[outcome]}, late` : RECEIPT_WORDS[outcome];
}

function describeQuota({ left, limit, leftToday }: Receipt["quota"]): string {
  return `${left} of ${limit} left${leftToday === null ? "" : `, ${leftToday} today`}`;
}

async function awaitScoring({ api }: Connection, receipt: Receipt): Promise<Finished> {
  const submission = await poll(
    () => parseResponse(api.submissions[":id"].$get({ param: { id: receipt.id }, query: {} })),
    ({ status }) => status === "scored" || status === "failed",
  );
  const ofFile = receipt.warnings.filter(({ code }) => !submission.flags.some((flag) => flag === code));
  const byMessage = [...ofFile, ...submission.warnings].map((warning) => [warning.message, warning] as const);
  const { arrivedAt } = receipt;
  return { ...receipt, ...submission, arrivedAt, warnings: [...new Map(byMessage).values()] };
}

function describeFailure({ error }: Finished): string {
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

function loadTask({ api }: Connection, { task }: SubmitOptions): Promise<TaskView> {
  return parseResponse(api.tasks[":task"].$get({ param: { task } }));
}

/** This is checked before anything is sent, so that a misspelt metric costs no quota. */
async function requireKnownMetrics(options: SubmitOptions): Promise<void> {
  if (!options.metrics) return;
  const { externalMetrics } = await loadTask(connectAsUser(), options);
  const known = [...METRICS, ...externalMetrics].map(({ id }) => id);
  const unknown = options.metrics.find((id) => !known.includes(id));
  if (unknown === undefined) return;
  throw new Failure(`There is no metric ${quote(unknown)}. Choose from ${known.join(", ")}.`);
}

/** Prints the table that `describe` makes, with the notes that go with it, or else says that the task is blind. */
function printScores(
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

function noteFlags({ flags, withheld }: Finished, name = "It"): void {
  if (flags.length === 0) return;
  note(
    `${name} is flagged for ${nameFlags(flags)}, and has no rank. ${withheld ? WITHHELD : "The organiser can clear it."}`,
  );
}

const quotaOf = ({ baseline, quota }: Pick<Receipt, "baseline" | "quota">): string =>
  baseline ? "does not apply to a baseline" : describeQuota(quota);

/** `about` names the file, where several were checked. */
function printTerms(terms: HandoutCheck | undefined, about?: string): void {
  if (!terms) return;
  const shown = terms.items.slice(0, MOST_TERMS_SHOWN);
  const hint = shown.length < terms.items.length ? " --json has more." : "";
  print(
    `\n${about === undefined ? "" : `${visible(about)}: `}${describeHandoutCheck({ ...terms, items: shown })}${hint}`,
  );
  if (shown.length > 0) print(terminalTable(handoutCheckTable(shown)));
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

function receiptsTable(receipts: Receipt[]): string {
  const list = listing(receipts, {
    "test set": ({ testSet }) => testSet,
    condition: ({ condition }) => condition,
    system: ({ system }) => system,
    submission: ({ id }) => id,
    receipt: describeReceipt,
    arrived: ({ arrivedAt }) => arrivedAt,
    "SHA-256": ({ sha256 }) => sha256,
  });
  return `${count(receipts.length, "submission")} of ${receipts[0].team}:\n${list}`;
}

function describeChecklist(checklist: Checklist): string {
  const filled = checklist.filter((board) => board.filled).length;
  return `Checklist: ${filled} of ${checklist.length} filled\n${terminalTable(checklistTable(checklist))}`;
}

type CheckReport = InferResponseType<Connection["api"]["tasks"][":task"]["check"]["$post"], 200>;

const PLACE_OPTIONS = ["testset", "condition", "system"] as const;

const nameOf = ({ system, testSet, condition }: Finished): string => `${system} (${testSet}, ${condition})`;

/** The files' names decide where they go. An option that says otherwise is a slip, which would cost quota. */
async function checkPlaces(
  { api }: Connection,
  zip: InputFile,
  options: SubmitOptions,
  prefer = options.testset,
): Promise<CheckReport> {
  const { task, team, encoding } = options;
  const form = { file: asUpload(zip), team, encoding, prefer };
  const report = await parseResponse(api.tasks[":task"].check.$post({ param: { task }, form }));
  for (const { file, testSet, condition, system } of report.files) {
    const place = { testset: testSet, condition, system };
    const option = PLACE_OPTIONS.find((name) => (options[name] ?? place[name]) !== place[name]);
    if (!option) continue;
    throw new Failure(
      `${file}: Its name gives ${quote(place[option])} for --${option}, so nothing was stored. Rename the file, or leave the option out.`,
    );
  }
  return report;
}

export async function checkZip(zip: InputFile, options: SubmitOptions): Promise<void> {
  const connection = connectAsUser();
  const { files, warnings } = await checkPlaces(connection, zip, options);
  if (options.json) return printJson({ files, warnings });
  print(`${zip.name} would be accepted: ${count(files.length, "output")}.`);
  print(
    listing(files, {
      file: ({ file }) => file,
      "test set": ({ testSet }) => testSet,
      condition: ({ condition }) => condition,
      system: ({ system }) => system,
      "read as": ({ format }) => format,
      submission: describeReceipt,
    }),
  );
  for (const each of files) printTerms(each.terms, each.file);

  const { testSets } = await parseResponse(connection.api.tasks[":task"].$get({ param: { task: options.task } }));
  // A team may enter one track alone, so the others are no gap in its zip.
  const entered = testSets
    .filter(({ slug }) => files.some(({ testSet }) => testSet === slug))
    .map(({ track }) => track);
  const lacking = testSets.flatMap(({ slug, track, conditions }) => {
    if (!entered.includes(track)) return [];
    const left = conditions.filter((name) => !files.some((each) => each.testSet === slug && each.condition === name));
    return left.length > 0 ? [[slug, left.join(", ")]] : [];
  });
  if (lacking.length > 0) print(`\nNot in this ${isFolder(zip.name) ? "folder" : "zip"}:\n${table(lacking)}`);
  noteWarnings(warnings);
  for (const each of files) noteWarnings(each.warnings, each.file);
}

function printAllScores(finished: Finished[], task: TaskView, options: MetricOptions): void {
  const scored = finished.filter(({ status, withheld }) => status === "scored" && !withheld);
  const boards = Map.groupBy(scored, ({ testSet, scope, blind }) => (blind ? "" : `${testSet} ${scope}`));
  for (const own of boards.values()) {
    const systems = own.map((submission) => ({ system: nameOf(submission), ...scoresOf(submission) }));
    printScores(own[0], task, options, (metrics) => describeSystems(systems, metrics));
  }
}

async function submitZip(zip: InputFile, options: SubmitOptions): Promise<void> {
  const { task, team, encoding, json } = options;
  const connection = connectAsUser();
  if (PLACE_OPTIONS.some((name) => options[name] !== undefined)) await checkPlaces(connection, zip, options);
  const form = { file: asUpload(zip), team, encoding, prefer: options.testset };
  const sending = connection.api.tasks[":task"].submissions.$post({ param: { task }, form });
  const { receipts, checklist, warnings } = await parseResponse(sending);
  if (!json) print(receiptsTable(receipts));
  note(`Stored. Waiting for the scores of ${count(receipts.length, "submission")} …`);

  const finished: Finished[] = [];
  for (const receipt of receipts) finished.push(await awaitScoring(connection, receipt));
  if (json) {
    printJson({ receipts: finished, checklist, warnings });
  } else {
    printAllScores(finished, await loadTask(connection, options), options);
    print(`\n${describeChecklist(checklist)}`);
    noteWarnings(warnings);
    for (const submission of finished) {
      noteWarnings(submission.warnings, nameOf(submission));
      noteFlags(submission, nameOf(submission));
    }
  }
  const failed = finished.filter(({ status }) => status === "failed");
  if (failed.length > 0)
    throw new Failure(failed.map((each) => `${nameOf(each)}: ${describeFailure(each)}`).join("\n"));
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
