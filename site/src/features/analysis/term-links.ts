import type { TaskView, TestSetView } from "../../../../worker/api-types.ts";
import { setViewPath, withQuery } from "../../client/paths.ts";

export type TermLink = (id: string, submission?: string) => string;

/** Makes links to the terms of one board, which carry these `choices` along. */
export function termLinks(
  task: TaskView,
  testSet: TestSetView,
  condition?: string,
  choices: Record<string, string | undefined> = {},
): TermLink {
  const terms = setViewPath(task.slug, testSet.slug, "terms");
  return (id, submission) =>
    withQuery(`${terms}/${encodeURIComponent(id)}`, {
      ...choices,
      condition: testSet.conditions.length > 1 ? condition : undefined,
      submission,
    });
}
