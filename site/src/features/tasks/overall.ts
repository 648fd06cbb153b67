import { parseResponse } from "hono/client";
import type { Overall, TaskView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import { unlessRefused } from "../../client/problem.ts";
import { type BoardChoices, selectionOf } from "../boards/view.ts";

/** The conditions that have an overall ranking. A task with one test set has none, since it would repeat the board. */
export function overallConditions({ testSets }: TaskView): string[] {
  const counted = testSets.filter(({ overall }) => overall);
  return counted.length > 1 ? [...new Set(counted.flatMap(({ conditions }) => conditions))] : [];
}

/** Gives nothing where the test sets have no metric in common: one lacks references, and another terms. */
export async function loadOverall(api: ApiClient, task: TaskView, choices: BoardChoices): Promise<Overall | undefined> {
  if (overallConditions(task).length === 0) return undefined;
  const query = { ...selectionOf(choices), metric: choices.metric };
  const call = parseResponse(api.tasks[":task"].overall.$get({ param: { task: task.slug }, query }));
  return unlessRefused(choices.metric ? [] : ["metric_absent"], call);
}
