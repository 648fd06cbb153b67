import type { TaskView, TestSetView } from "../../../worker/api-types.ts";
import { setViewPath, withQuery } from "../paths.ts";

export type TermLink = (id: string, submission?: string) => string;

/** Links to the terms of one board. */
export function termLinks(task: TaskView, testSet: TestSetView, condition?: string): TermLink {
  const terms = setViewPath(task.slug, testSet.slug, "terms");
  return (id, submission) =>
    withQuery(`${terms}/${encodeURIComponent(id)}`, {
      condition: testSet.conditions.length > 1 ? condition : undefined,
      submission,
    });
}
