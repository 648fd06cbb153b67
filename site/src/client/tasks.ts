import { parseResponse } from "hono/client";
import type { TaskView, TestSetView } from "../../../worker/api-types.ts";
import { type ApiClient, pathParameter } from "./client.ts";
import { refuseAsMissing } from "./problem.ts";

export function loadTask(api: ApiClient, slug?: string): Promise<TaskView> {
  return parseResponse(api.tasks[":task"].$get({ param: { task: pathParameter(slug) } }));
}

export function findTestSet(task: TaskView, slug?: string): TestSetView {
  return (
    task.testSets.find((testSet) => testSet.slug === slug) ??
    refuseAsMissing(`The task ${task.slug} has no test set ${slug}. Its page lists those that it has.`)
  );
}
