/** `termboard submit` for a zip of outputs, or a folder that is sent as one. Each file's name gives its board. */
import { existsSync, globSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { zipSync } from "fflate";
import { type InferResponseType, parseResponse } from "hono/client";
import { count, quote } from "../../../core/base/wording.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { checklistTable } from "../../../core/reports/checklist.ts";
import type { Checklist, Receipt, TaskView } from "../../../worker/api-types.ts";
import { listing } from "../../client/answer.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { asUpload, inputFile } from "../../terminal/files.ts";
import type { MetricOptions } from "../../terminal/options.ts";
import { describeSystems, noteWarnings } from "../../terminal/scores.ts";
import { table, terminalTable } from "../../terminal/table.ts";
import { Failure, note, print, printJson } from "../../terminal/terminal.ts";
import {
  awaitScoring,
  describeFailure,
  describeReceipt,
  type Finished,
  loadTask,
  noteFlags,
  printScores,
  printTerms,
  type SubmitOptions,
  scoresOf,
} from "./receipts.ts";

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Packs a folder of outputs, without its hidden files. The paths begin with its own name, which may be a track's. */
export function zipFolder(folder: string): InputFile {
  const files = globSync("**/*", { cwd: folder })
    .sort()
    .map((path) => ({ path, stats: statSync(join(folder, path), { throwIfNoEntry: false }) }))
    .filter(({ stats }) => !stats?.isDirectory());
  if (files.length === 0) throw new Failure(`${folder} has no files. Give the folder that holds the outputs.`);
  const bytes = files.reduce((sum, { stats }) => sum + (stats?.size ?? 0), 0);
  if (files.length > LIMITS.zipFiles || bytes > LIMITS.zipBytes) {
    const [has, most] = [
      [files.length, bytes],
      [LIMITS.zipFiles, LIMITS.zipBytes],
    ].map(([amount, size]) => `${count(amount, "file")} and ${count(size, "byte")}`);
    throw new Failure(`${folder} has ${has}, and the limits are ${most}. Send its folders one at a time.`);
  }
  // A server skips hidden folders, so the name loses any dot at its start.
  const top = basename(resolve(folder)).replace(/^\.+/, "") || "outputs";
  const entries = files.map(({ path }) => [`${top}/${path}`, inputFile(join(folder, path)).bytes]);
  return { name: folder, bytes: zipSync(Object.fromEntries(entries)) };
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

export type CheckReport = InferResponseType<Connection["api"]["tasks"][":task"]["check"]["$post"], 200>;

const PLACE_OPTIONS = ["testset", "condition", "system"] as const;

const nameOf = ({ system, testSet, condition }: Finished): string => `${system} (${testSet}, ${condition})`;

/** The files' names decide where they go. An option that says otherwise is a slip, which would cost quota. */
export async function checkPlaces(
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

  const { testSets } = await loadTask(connection, options);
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

export async function submitZip(zip: InputFile, options: SubmitOptions): Promise<void> {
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
