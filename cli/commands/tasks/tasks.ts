import { parseResponse } from "hono/client";
import { quote } from "../../../core/base/wording.ts";
import { logTable } from "../../../core/reports/log.ts";
import { failuresTable, progressTable } from "../../../core/reports/scoring-progress.ts";
import { tasksTable, testSetsTable } from "../../../core/reports/tasks.ts";
import { tracksTable } from "../../../core/reports/tracks.ts";
import type { TaskView } from "../../../worker/api-types.ts";
import { answer, facts, marks, type Printing } from "../../client/answer.ts";
import { askFirst } from "../../client/ask-first.ts";
import { connectAsAnyone, connectAsUser } from "../../client/connection.ts";
import { awaitScores, type NewTask } from "../../client/loading.ts";
import { table, terminalTable } from "../../terminal/table.ts";
import { note } from "../../terminal/terminal.ts";

type Changes = Partial<NewTask>;

const UNSET = {
  description: { description: "" },
  metric: { metric: null },
  "opens-at": { opensAt: null },
  "closes-at": { closesAt: null },
  "daily-quota": { dailyQuota: null },
  holdout: { holdout: null },
} satisfies Record<string, Changes>;

export type Unsettable = keyof typeof UNSET;
export type CreateOptions = Omit<NewTask, "slug"> & Printing;
export type UpdateOptions = Changes & Printing & { condition?: string; unset?: Unsettable[] };

function describeTask(task: TaskView, origin: string): string {
  const dates = task.conditions.map(({ name, opensAt, closesAt }) => [
    `Condition ${name}`,
    `opens ${opensAt ?? "with the task"}, closes ${closesAt ?? "with the task"}`,
  ]);
  const rules = facts({
    Task: `${task.slug}: ${task.title}`,
    State: task.state,
    "Ranked by": task.metric,
    Registration: task.registration,
    Opens: task.opensAt ?? "at once",
    Closes: task.closesAt ?? "never",
    ...Object.fromEntries(dates),
    Quota: `${task.quota}${task.dailyQuota === null ? "" : `, and ${task.dailyQuota} a day`}`,
    Holdout: task.holdout,
    "Until the close": marks({ pseudonyms: task.pseudonyms, blind: task.blind }),
    Page: `${origin}/tasks/${task.slug}`,
  });
  const testSets = terminalTable(testSetsTable(task));
  const tracks = task.tracks.some(({ slug }) => slug !== null) ? [terminalTable(tracksTable(task.tracks))] : [];
  const sentences = table(task.conditionDescriptions.map(({ name, description }) => [name, description]));
  return [rules, ...tracks, testSets, sentences].filter(Boolean).join("\n\n");
}

export async function listTasks(options: Printing): Promise<void> {
  const found = await parseResponse(connectAsAnyone().api.tasks.$get());
  answer(options, found, terminalTable(tasksTable(found.tasks)));
}

export async function showTask(slug: string, options: Printing): Promise<void> {
  const { api, origin } = connectAsAnyone();
  const task = await parseResponse(api.tasks[":task"].$get({ param: { task: slug } }));
  answer(options, task, describeTask(task, origin));
}

export async function createTask(slug: string, { json, ...settings }: CreateOptions): Promise<void> {
  const { api, origin } = connectAsUser();
  const task = await parseResponse(api.tasks.$post({ json: { slug, ...settings } }));
  answer({ json }, task, describeTask(task, origin));
}

/** The API replaces the whole list of conditions, so the other conditions' dates are sent again too. */
function withConditionDates({ conditions, testSets }: TaskView, name: string, dates: Changes): Changes {
  const own = { name, ...conditions.find((condition) => condition.name === name), ...dates };
  const others = conditions.filter((condition) => condition.name !== name);
  if (!own.opensAt && !own.closesAt) return { conditions: others };
  if (!testSets.some((set) => set.conditions.includes(name))) {
    note(
      `warning: No test set has a condition ${quote(name)}, so these dates hold for nothing yet. Check its spelling.`,
    );
  }
  return { conditions: [...others, own] };
}

function forCondition(task: TaskView, name: string, { description, ...dates }: Changes): Changes {
  if (description && !task.testSets.some((set) => set.conditions.includes(name))) {
    note(`warning: No test set has a condition ${quote(name)}, so no page shows this yet. Check its spelling.`);
  }
  return {
    ...(Object.keys(dates).length > 0 && withConditionDates(task, name, dates)),
    ...(description !== undefined && { conditionDescriptions: [{ name, description }] }),
  };
}

export async function updateTask(
  slug: string,
  { json, condition, unset = [], ...settings }: UpdateOptions,
): Promise<void> {
  const { api, origin } = connectAsUser();
  const param = { task: slug };
  const given: Changes = Object.assign({}, settings, ...unset.map((name) => UNSET[name]));
  const changes =
    condition === undefined
      ? given
      : forCondition(await parseResponse(api.tasks[":task"].$get({ param })), condition, given);
  const task = await askFirst((asking) =>
    parseResponse(api.tasks[":task"].$patch({ param, json: { ...changes, ...asking } })),
  );
  answer({ json }, task, describeTask(task, origin));
}

export async function showLog(task: string, options: Printing): Promise<void> {
  const { log } = connectAsUser().api.tasks[":task"];
  const { entries } = await parseResponse(log.$get({ param: { task }, query: {} }));
  for (let page = entries; page.length; entries.push(...page)) {
    const before = entries[entries.length - 1].id;
    ({ entries: page } = await parseResponse(log.$get({ param: { task }, query: { before } })));
  }
  answer(options, { entries }, terminalTable(logTable(entries)));
}

export async function showProgress(task: string, options: Printing & { wait?: boolean }): Promise<void> {
  const connection = connectAsUser();
  const progress = await (options.wait
    ? awaitScores(connection, task)
    : parseResponse(connection.api.tasks[":task"].scoring.$get({ param: { task } })));
  const testSets = terminalTable(progressTable(progress.testSets));
  const failures = terminalTable(failuresTable(progress.failures));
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
