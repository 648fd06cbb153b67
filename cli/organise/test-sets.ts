import { parseResponse } from "hono/client";
import { connectAsUser } from "../client/connection.ts";
import { asUpload, openTestSet, uploadFile } from "../files.ts";
import { print, printJson } from "../terminal.ts";
import type { TestSetOptions } from "../test-set-options.ts";
import { printReport } from "./test-set-report.ts";

export interface InTask {
  task: string;
  json?: boolean;
}

export interface DeclaredCondition {
  name: string;
  /** Of the terms that it hands out. */
  path?: string;
}

export interface CreateOptions extends InTask, TestSetOptions {
  condition?: DeclaredCondition[];
  title?: string;
  development?: boolean;
  overall: boolean;
  dryRun?: boolean;
}

/** As a form sends a file field that was left blank. It keeps the hand-outs in step with their conditions. */
const NO_HANDOUT = new File([], "");

export async function createTestSet(slug: string, options: CreateOptions): Promise<void> {
  const { task, langs, title, matching, tokenize, encoding, development, dryRun, condition = [] } = options;
  const { references = [], testset, source, terms, docs } = openTestSet(options);
  const form = {
    ...{ slug, langs, title, matching, tokenize, encoding },
    testset: testset && asUpload(testset),
    source: source && asUpload(source),
    terms: terms && asUpload(terms),
    docs: docs && asUpload(docs),
    reference: references.map(asUpload),
    condition: condition.map(({ name }) => name),
    handout: condition.map(({ path }) => (path === undefined ? NO_HANDOUT : uploadFile(path))),
    development: development?.toString(),
    overall: options.overall ? undefined : "false",
    dryRun: dryRun?.toString(),
  };
  const { api, origin } = connectAsUser();
  const response = await api.tasks[":task"].testsets.$post({ param: { task }, form });
  const report = await parseResponse(response);
  if (options.json) return printJson(report);
  const name = `${report.slug}, version ${report.version}`;
  if (dryRun) return printReport(report, [["Test set", `${name} (a dry run: nothing was stored)`]]);
  printReport(report, [
    ["Test set", response.status === 201 ? name : `${name} (unchanged)`],
    ["Page", `${origin}/tasks/${task}/${slug}`],
  ]);
}

export async function showReport(set: string, { task, json }: InTask): Promise<void> {
  const { api } = connectAsUser();
  const report = await parseResponse(api.tasks[":task"].testsets[":set"].report.$get({ param: { task, set } }));
  if (json) printJson(report);
  else printReport(report, [["Test set", `${report.slug}, version ${report.version}`]]);
}

export async function exportTestSet(set: string, { task }: InTask): Promise<void> {
  const { api } = connectAsUser();
  const response = await api.tasks[":task"].testsets[":set"].export.$get({ param: { task, set } });
  // `print` escapes control characters as JSON does, so the lines keep their meaning.
  print((await response.text()).trimEnd());
}

export async function releaseTestSet(set: string, { task, json }: InTask): Promise<void> {
  const { api, origin } = connectAsUser();
  const released = await parseResponse(api.tasks[":task"].testsets[":set"].release.$post({ param: { task, set } }));
  if (json) printJson(released);
  else print(`${set} is open to everyone at ${origin}/tasks/${task}/${set}`);
}

export async function deleteTestSet(set: string, { task }: InTask): Promise<void> {
  await connectAsUser().api.tasks[":task"].testsets[":set"].$delete({ param: { task, set } });
  print(`${set} is deleted.`);
}
