/** The commands that show a campaign's results, and export and import its judgements. */
import { parseResponse } from "hono/client";
import { count } from "../../../core/base/wording.ts";
import { QUESTION_LABELS } from "../../../core/human-evaluation/answers.ts";
import {
  describeAgreement,
  describeCampaign,
  type ResultTable,
  resultTables,
  withFootnotes,
} from "../../../core/reports/human-results.ts";
import type { CampaignResults } from "../../../worker/api-types.ts";
import { answer, type InTask, type Saving, saveDownload } from "../../client/answer.ts";
import { connectAsUser, pathPart } from "../../client/connection.ts";
import { uploadFile } from "../../terminal/files.ts";
import { terminalTable } from "../../terminal/table.ts";

/** A table with no rows is left out. */
function tableText(results: ResultTable): string {
  const { table, footnotes } = withFootnotes(results);
  return [terminalTable({ ...table, empty: "" }), ...footnotes].join("\n");
}

function describeQuestion(
  task: string,
  campaign: CampaignResults,
  results: CampaignResults["questions"][number],
): string[] {
  const { question, finding } = results;
  const { systems, pairs, metrics, terms, raters } = resultTables(task, campaign, results);
  return [
    `${QUESTION_LABELS[question].name}: ${finding.headline} ${finding.detail}`,
    tableText(systems),
    // Thirty systems make 435 pairs, so they are shown only where the raters compared them directly.
    question === "preference" ? tableText(pairs) : "",
    tableText(metrics),
    tableText(terms),
    describeAgreement(results),
    tableText(raters),
  ].filter(Boolean);
}

function describeResults(task: string, campaign: CampaignResults): string {
  const questions = campaign.judgements > 0 ? campaign.questions : [];
  return [
    describeCampaign(campaign),
    ...questions.flatMap((results) => describeQuestion(task, campaign, results)),
  ].join("\n\n");
}

export interface ExportOptions extends InTask, Saving {
  full?: boolean;
}

export interface ImportOptions extends InTask {
  replace?: boolean;
  encoding?: string;
}

const paramOf = (id: string, { task }: InTask): { task: string; campaign: string } => ({
  task,
  campaign: pathPart(id),
});

export async function showResults(id: string, options: InTask): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const results = await parseResponse(calls.results.$get({ param: paramOf(id, options) }));
  answer(options, results, describeResults(options.task, results));
}

export async function exportJudgements(id: string, options: ExportOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const query = { full: String(options.full ?? false) };
  await saveDownload(await calls.judgements.$get({ param: paramOf(id, options), query }), options);
}

export async function importJudgements(id: string, path: string, options: ImportOptions): Promise<void> {
  const calls = connectAsUser().api.tasks[":task"].campaigns[":campaign"];
  const form = { file: uploadFile(path), replace: String(options.replace ?? false), encoding: options.encoding ?? "" };
  const stored = await parseResponse(calls.judgements.$post({ param: paramOf(id, options), form }));
  const { added, replaced, unchanged, blank } = stored;
  const text = `Added ${count(added, "judgement")}. Replaced: ${replaced}. Stored already: ${unchanged}. Rows with no answer: ${blank}.`;
  answer(options, stored, text);
}
