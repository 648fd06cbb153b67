import { parseResponse } from "hono/client";
import { listSome } from "../../../core/base/wording.ts";
import type { SourceFormat } from "../../../core/formats/source-export.ts";
import type { Droppable } from "../../../worker/api-types.ts";
import { answer, facts, type InTask, type Saving, saveDownload } from "../../client/answer.ts";
import { ask, askFirst, isOnTerminal } from "../../client/ask-first.ts";
import { connectAsAnyone, connectAsUser } from "../../client/connection.ts";
import { Refused } from "../../client/send.ts";
import { asUpload, openTestSet, uploadFile } from "../../terminal/files.ts";
import type { TestSetOptions } from "../../terminal/options.ts";
import { Failure, note, print, printJson } from "../../terminal/terminal.ts";
import { printReport } from "./report.ts";

export interface DeclaredCondition {
  name: string;
  /** The file of the terms that the condition hands out. */
  path?: string;
}

export interface CreateOptions extends InTask, Partial<TestSetOptions> {
  condition?: DeclaredCondition[];
  title?: string;
  track?: string;
  development?: boolean;
  overall: boolean;
  drop?: Droppable[];
  allowLoss?: boolean;
  basedOn?: string;
  dryRun?: boolean;
}

/** A browser sends this for a file field that was left blank. It keeps the files that follow it in their places. */
const BLANK = new File([], "");

export async function createTestSet(slug: string, options: CreateOptions): Promise<void> {
  const { task, langs, title, matching, tokenize, encoding, development, dryRun, condition = [] } = options;
  const { drop, basedOn, reference = [] } = options;
  const { testset, source, terms, docs } = openTestSet({ ...options, reference: [] });
  const form = {
    ...{ slug, langs, title, matching, tokenize, encoding, drop, basedOn },
    testset: testset && asUpload(testset),
    source: source && asUpload(source),
    terms: terms && asUpload(terms),
    docs: docs && asUpload(docs),
    reference: reference.map((path) => (path === "" ? BLANK : uploadFile(path))),
    condition: condition.map(({ name }) => name),
    handout: condition.map(({ path }) => (path === undefined ? BLANK : uploadFile(path))),
    track: options.track,
    development: development?.toString(),
    overall: options.overall ? undefined : "false",
    allowLoss: options.allowLoss?.toString(),
    dryRun: dryRun?.toString(),
  };
  const { api, origin } = connectAsUser();
  const response = await api.tasks[":task"].testsets.$post({ param: { task }, form }).catch((error) => {
    if (!(error instanceof Refused && error.code === "would_lose_terms")) throw error;
    throw new Failure(`${error.message} --dry-run shows what changes, and --allow-loss stores it.`);
  });
  const report = await parseResponse(response);
  if (options.json) return printJson(report);
  const name = `${report.slug}, version ${report.version}`;
  if (dryRun) return printReport(report, [["Test set", `${name} (a dry run: nothing was stored)`]]);
  printReport(report, [
    ["Test set", response.status === 201 ? name : `${name} (unchanged)`],
    ["Page", `${origin}/tasks/${task}/${slug}`],
  ]);
}

export interface UpdateOptions extends InTask {
  title?: string;
  /** `--no-track` gives false. */
  track?: string | false;
  overall?: boolean;
}

export async function updateTestSet(set: string, options: UpdateOptions): Promise<void> {
  const { task, title, track, overall } = options;
  const calls = connectAsUser().api.tasks[":task"].testsets[":set"];
  const json = { title, track: track === false ? null : track, overall };
  const changed = await askFirst((asking) =>
    parseResponse(calls.$patch({ param: { task, set }, json: { ...json, ...asking } })),
  );
  const about = facts({
    "Test set": `${changed.slug}: ${changed.title}`,
    Track: changed.track ?? "none",
    "Ranked overall": changed.overall ? "yes" : "no",
  });
  answer(options, changed, about);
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
  const consequences =
    `${set} closes, and its references and outputs become public for good. ` +
    "If it is the last hidden test set, the task closes too, which ends pseudonyms and blind scores.";
  if (isOnTerminal() && !(await ask(consequences, "Release it?"))) throw new Failure("Nothing was changed.");
  const released = await parseResponse(api.tasks[":task"].testsets[":set"].release.$post({ param: { task, set } }));
  if (json) printJson(released);
  else print(`${set} is open to everyone at ${origin}/tasks/${task}/${set}`);
}

export async function deleteTestSet(set: string, { task }: InTask): Promise<void> {
  await connectAsUser().api.tasks[":task"].testsets[":set"].$delete({ param: { task, set } });
  print(`${set} is deleted.`);
}

export interface SourceOptions extends InTask, Saving {
  testset: string;
  condition?: string;
  format?: SourceFormat;
  tags?: string;
}

export async function downloadSource(options: SourceOptions): Promise<void> {
  const { task, testset: set, condition, format, tags } = options;
  const { handouts, testsets } = connectAsAnyone().api.tasks[":task"];
  const { source } = testsets[":set"];
  await saveDownload(await source.$get({ param: { task, set }, query: { condition, format, tags } }), options);
  const { files } = await parseResponse(handouts.$get({ param: { task }, query: { testSet: set } }));
  const own = files.filter((file) => file.condition === (condition ?? file.condition));
  const names = own.map((file) => `${file.name} (${file.condition})`);
  if (names.length > 0)
    note(`Files are handed out too, which \`termboard handout download\` fetches: ${listSome(names)}`);
}
