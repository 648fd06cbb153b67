import { parseResponse } from "hono/client";
import { count } from "../../../core/formats/wording.ts";
import { answer, type InTask } from "../../client/answer.ts";
import { connectAsUser } from "../../client/connection.ts";
import { type Saving, saveDownload } from "../../client/download.ts";
import { pathPart } from "../../client/path-part.ts";
import { uploadFile } from "../../terminal/files.ts";
import { describeResults } from "./campaign-report.ts";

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
  answer(options, results, describeResults(results));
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
