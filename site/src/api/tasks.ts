import { parseResponse } from "hono/client";
import type { TaskView, TestSetView } from "../../../worker/api-types.ts";
import { type ApiClient, pathParameter } from "./client.ts";
import { refuse } from "./problem.ts";

export function loadTask(api: ApiClient, slug?: string): Promise<TaskView> {
  return parseResponse(api.tasks[":task"].$get({ param: { task: pathParameter(slug) } }));
}

export function findTestSet(task: TaskView, slug?: string): TestSetView {
  return (
    task.testSets.find((testSet) => testSet.slug === slug) ??
    refuse({
      status: 404,
      code: "not_found",
      title: "Not Found",
      detail: `The task ${task.slug} has no test set ${slug}. Its page lists those that it has.`,
    })
  );
}
