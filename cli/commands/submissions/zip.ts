import { type InferResponseType, parseResponse } from "hono/client";
import { count, quote } from "../../../core/base/wording.ts";
import type { InputFile } from "../../../core/formats/files/input-file.ts";
import { type Connection, connectAsUser } from "../../client/connection.ts";
import { Failure } from "../../terminal/failure.ts";
import { asUpload } from "../../terminal/files.ts";
import { noteWarnings } from "../../terminal/scores.ts";
import { systemsTable } from "../../terminal/systems-table.ts";
import { table } from "../../terminal/table.ts";
import { note, print, printJson } from "../../terminal/terminal.ts";
import type { SubmitOptions } from "./command.ts";
import { awaitOutcome, describeFailure, describeOutcome, type Outcome, printScores, scoresOf } from "./outcome.ts";
import { checklistTable, receiptsTable } from "./zip-tables.ts";

type CheckReport = InferResponseType<Connection["api"]["tasks"][":task"]["check"]["$post"], 200>;

const PLACE_OPTIONS = ["testset", "condition", "system"] as const;

const nameOf = ({ system, testSet, condition }: Outcome): string => `${system} (${testSet}, ${condition})`;

/** The names in a zip decide where its files go. An option that says otherwise is a slip, which would cost quota. */
async function checkPlaces({ api }: Connection, zip: InputFile, options: SubmitOptions): Promise<CheckReport> {
  const { task, team, encoding } = options;
  const form = { file: asUpload(zip), team, encoding };
  const report = await parseResponse(api.tasks[":task"].check.$post({ param: { task }, form }));
  for (const { file, testSet, condition, system } of report.files) {
    const place = { testset: testSet, condition, system };
    const option = PLACE_OPTIONS.find((name) => (options[name] ?? place[name]) !== place[name]);
    if (!option) continue;
    throw new Failure(
      `${file}: Its name gives ${quote(place[option])} for --${option}, so nothing was stored. In a zip the names decide: rename the file, or leave the option out.`,
    );
  }
  return report;
}

export async function checkZip(zip: InputFile, options: SubmitOptions): Promise<void> {
  const connection = connectAsUser();
  const { files, warnings } = await checkPlaces(connection, zip, options);
  if (options.json) return printJson({ files, warnings });
  const rows = files.map((each) => [
    each.file,
    each.testSet,
    each.condition,
    each.system,
    each.format,
    describeOutcome(each),
  ]);
  print(`${zip.name} would be accepted: ${count(files.length, "output")}.`);
  print(table([["file", "test set", "condition", "system", "read as", "submission"], ...rows]));

  const { testSets } = await parseResponse(connection.api.tasks[":task"].$get({ param: { task: options.task } }));
  const lacking = testSets.flatMap(({ slug, conditions }) => {
    const left = conditions.filter((name) => !files.some((each) => each.testSet === slug && each.condition === name));
    return left.length > 0 ? [[slug, left.join(", ")]] : [];
  });
  if (lacking.length > 0) print(`\nNot in this zip:\n${table(lacking)}`);
  noteWarnings(warnings);
  for (const each of files) noteWarnings(each.warnings, each.file);
}

function printOutcomes(outcomes: Outcome[]): void {
  const scored = outcomes.filter(({ status }) => status === "scored");
  const boards = Map.groupBy(scored, ({ testSet, scope, blind }) => (blind ? "" : `${testSet} ${scope}`));
  for (const own of boards.values()) {
    const systems = own.map((outcome) => ({ system: nameOf(outcome), ...scoresOf(outcome) }));
    printScores(own[0], systemsTable(systems));
  }
}

export async function submitZip(zip: InputFile, options: SubmitOptions): Promise<void> {
  const { task, team, encoding, json } = options;
  const connection = connectAsUser();
  if (PLACE_OPTIONS.some((name) => options[name] !== undefined)) await checkPlaces(connection, zip, options);
  const form = { file: asUpload(zip), team, encoding };
  const sending = connection.api.tasks[":task"].submissions.$post({ param: { task }, form });
  const { receipts, checklist, warnings } = await parseResponse(sending);
  if (!json) print(receiptsTable(receipts));
  note(`Stored. Waiting for the scores of ${count(receipts.length, "submission")} …`);

  const outcomes: Outcome[] = [];
  for (const receipt of receipts) outcomes.push(await awaitOutcome(connection, receipt));
  if (json) {
    printJson({ receipts: outcomes, checklist, warnings });
  } else {
    printOutcomes(outcomes);
    print(`\n${checklistTable(checklist)}`);
    noteWarnings(warnings);
    for (const outcome of outcomes) noteWarnings(outcome.warnings, nameOf(outcome));
  }
  const failed = outcomes.filter(({ status }) => status === "failed");
  if (failed.length > 0)
    throw new Failure(failed.map((each) => `${nameOf(each)}: ${describeFailure(each)}`).join("\n"));
}
