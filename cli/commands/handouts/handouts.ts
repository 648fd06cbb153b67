import { parseResponse } from "hono/client";
import { count, quote } from "../../../core/base/wording.ts";
import { formatSize, handoutsTable } from "../../../core/reports/handouts.ts";
import { answer, describeSaved, type InTask, type Saving, writeDownload } from "../../client/answer.ts";
import { connectAsAnyone, connectAsUser, pathPart } from "../../client/connection.ts";
import { uploadFile } from "../../terminal/files.ts";
import { terminalTable } from "../../terminal/table.ts";
import { Failure } from "../../terminal/terminal.ts";

export type ListOptions = InTask & { testset?: string };
export type HandoutOptions = InTask & { testset: string; condition?: string };
export type DownloadOptions = HandoutOptions & Saving;
export type AddOptions = HandoutOptions & { name?: string };

export async function listHandouts({ task, testset: testSet, json }: ListOptions): Promise<void> {
  const { handouts } = connectAsAnyone().api.tasks[":task"];
  const found = await parseResponse(handouts.$get({ param: { task }, query: { testSet } }));
  answer({ json }, found, terminalTable(handoutsTable(found.files)));
}

export async function downloadHandouts(name: string | undefined, options: DownloadOptions): Promise<void> {
  const { task, testset: set, condition, output } = options;
  const calls = connectAsAnyone().api.tasks[":task"];
  const listed = await parseResponse(calls.handouts.$get({ param: { task }, query: { testSet: set } }));
  const chosen = listed.files.filter(
    (file) => file.condition === (condition ?? file.condition) && file.name === (name?.normalize() ?? file.name),
  );
  if (chosen.length === 0) {
    const under = condition === undefined ? "" : ` under ${quote(condition)}`;
    throw new Failure(
      `${set} hands out no file${name === undefined ? "" : ` ${quote(name)}`}${under}, or not yet. \`termboard handout list --task ${task}\` shows those that are open.`,
    );
  }
  // Files of one condition must not reach a system of another, so they are never mixed in one folder unasked.
  const conditions = [...new Set(chosen.map((file) => file.condition))];
  if (conditions.length > 1) throw new Failure(`Give --condition: one of ${conditions.join(", ")}.`);
  if (output !== undefined && chosen.length > 1) {
    throw new Failure(`--output takes one file, and there are ${count(chosen.length, "file")}. Name the one you want.`);
  }

  const files = [];
  for (const file of chosen) {
    const request = { param: { task, set, name: pathPart(file.name) }, query: { condition: file.condition } };
    files.push(await writeDownload(await calls.testsets[":set"].handouts[":name"].$get(request), output));
  }
  answer(options, { files }, files.map(describeSaved).join("\n"));
}

export async function addFile(path: string, { task, testset: set, condition, name, json }: AddOptions): Promise<void> {
  const form = { file: uploadFile(path), condition, name };
  const { handouts } = connectAsUser().api.tasks[":task"].testsets[":set"];
  const stored = await parseResponse(handouts.$post({ param: { task, set }, form }));
  const text = `${stored.name} (${formatSize(stored.bytes)}, ${stored.outcome}) is handed out with ${set} under ${stored.condition}.`;
  answer({ json }, stored, text);
}

export async function removeFile(name: string, { task, testset: set, condition, json }: HandoutOptions): Promise<void> {
  const { handouts } = connectAsUser().api.tasks[":task"].testsets[":set"];
  await handouts[":name"].$delete({ param: { task, set, name: pathPart(name) }, query: { condition } });
  answer({ json }, { removed: name }, `${name} is no longer handed out.`);
}
