// What an organiser does with a task that is under way, up to its publication.
import { parseResponse } from "hono/client";
import { answer, listing, marks, type Printing } from "../../client/answer.ts";
import { askFirst } from "../../client/ask-first.ts";
import { connectAsUser } from "../../client/connection.ts";
import { awaitScores } from "../import/loading.ts";

export async function showLog(task: string, options: Printing): Promise<void> {
  const { log } = connectAsUser().api.tasks[":task"];
  const { entries } = await parseResponse(log.$get({ param: { task }, query: {} }));
  for (let page = entries; page.length; entries.push(...page)) {
    const before = entries[entries.length - 1].id;
    ({ entries: page } = await parseResponse(log.$get({ param: { task }, query: { before } })));
  }
  const text = listing(
    entries,
    {
      at: (entry) => entry.at,
      by: (entry) => entry.actor,
      action: (entry) => entry.action,
      details: (entry) => JSON.stringify(entry.details).replace(/^(.{100}).+/su, "$1…"),
    },
    "The log is empty.",
  );
  answer(options, { entries }, text);
}

export async function showProgress(task: string, options: Printing & { wait?: boolean }): Promise<void> {
  const connection = connectAsUser();
  const progress = await (options.wait
    ? awaitScores(connection, task)
    : parseResponse(connection.api.tasks[":task"].scoring.$get({ param: { task } })));
  const testSets = listing(
    progress.testSets,
    {
      "test set": (set) => set.slug,
      version: (set) => set.version,
      scored: (set) => `${set.done} of ${set.total}`,
      failed: (set) => set.failed,
      state: (set) => marks({ settled: set.settled, scoring: !set.settled, "can be re-scored": set.outdated }),
    },
    "The task has no test set yet.",
  );
  const failures = listing(
    progress.failures,
    {
      "failed submission": (failure) => failure.submission,
      attempts: (failure) => failure.attempts,
      blocks: (failure) => failure.blocks.join(", "),
      reason: (failure) => failure.error,
    },
    "",
  );
  answer(options, progress, `${testSets}\n\n${failures}`.trimEnd());
}

export async function rescore(task: string, { label, json }: Printing & { label: string }): Promise<void> {
  const started = await parseResponse(
    connectAsUser().api.tasks[":task"].rescore.$post({ param: { task }, json: { label } }),
  );
  const text = started.testSets.length
    ? `Re-scoring ${started.testSets.join(", ")}. Follow it with \`termboard task progress ${task} --wait\`.`
    : "Every test set is scored with its newest version and the newest metrics already.";
  answer({ json }, started, text);
}

export async function publish(task: string, { label, json }: Printing & { label?: string }): Promise<void> {
  const { api, origin } = connectAsUser();
  const publication = await askFirst((asking) =>
    parseResponse(api.tasks[":task"].publications.$post({ param: { task }, json: { label, ...asking } })),
  );
  answer({ json }, publication, `Published at ${new URL(publication.url, origin)}`);
}
