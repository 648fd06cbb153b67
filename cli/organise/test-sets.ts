import { parseResponse } from "hono/client";
import { count } from "../../core/formats/wording.ts";
import type { ImportReport } from "../../worker/api-types.ts";
import { connectAsUser } from "../client/connection.ts";
import { uploadFile } from "../files.ts";
import { noteAbsent, noteWarnings, scoreTable } from "../scores.ts";
import { table } from "../table.ts";
import { print, printJson } from "../terminal.ts";
import { openTestSet, type TestSetOptions } from "../test-set-options.ts";

export interface InTask {
  task: string;
  json?: boolean;
}

export interface CreateOptions extends InTask, TestSetOptions {
  title?: string;
  development?: boolean;
}

function printReport(report: ImportReport, stored: boolean, page: string): void {
  print(
    table([
      ["Test set", `${report.slug}, version ${report.version}${stored ? "" : " (unchanged)"}`],
      ["Read as", `${report.format}, ${report.langs}`],
      ["Text", `${count(report.segments, "segment")} in ${count(report.documents, "document")}`],
      ["References", String(report.references)],
      ["Terms", `${report.terms}, with ${count(report.occurrences, "occurrence")}`],
      ["Conditions", report.conditions.join(", ")],
      ["Page", page],
    ]),
  );
  print(`\nThe first reference, scored as if it were a system:`);
  print(scoreTable({ scores: report.referenceScores, signatures: report.signatures }));
  noteAbsent(report.absent);
  noteWarnings(report.warnings);
}

export async function createTestSet(slug: string, options: CreateOptions): Promise<void> {
  const { task, langs, title, matching, tokenize, development } = options;
  const { references, ...files } = openTestSet(options, uploadFile);
  const { api, origin } = connectAsUser();
  const response = await api.tasks[":task"].testsets.$post({
    param: { task },
    form: {
      slug,
      langs,
      title,
      matching,
      tokenize,
      development: development?.toString(),
      ...files,
      reference: references,
    },
  });
  const report = await parseResponse(response);
  if (options.json) printJson(report);
  else printReport(report, response.status === 201, `${origin}/tasks/${task}/${slug}`);
}

export async function releaseTestSet(set: string, { task, json }: InTask): Promise<void> {
  const { api, origin } = connectAsUser();
  const released = await parseResponse(api.tasks[":task"].testsets[":set"].release.$post({ param: { task, set } }));
  if (json) printJson(released);
  else print(`${set} is open to everyone at ${origin}/tasks/${task}/${set}`);
}
