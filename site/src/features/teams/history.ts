import { parseResponse } from "hono/client";
import { scoreDecimals } from "../../../../core/reports/decimals.ts";
import { inDisplayOrder, type LabelOf } from "../../../../core/reports/labels.ts";
import type { SubmissionView, TaskView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";

export interface History {
  submissions: SubmissionView[];
  /** How many newer ones were skipped. */
  offset: number;
  more: boolean;
}

export async function loadHistory(api: ApiClient, task: string, { searchParams }: URL): Promise<History> {
  const offset = searchParams.get("offset") ?? "0";
  const listed = await parseResponse(api.tasks[":task"].submissions.$get({ param: { task }, query: { offset } }));
  return { ...listed, offset: Number(offset) };
}

export function metricsIn(submissions: SubmissionView[]): string[] {
  return inDisplayOrder(submissions.flatMap(({ scores }) => Object.keys(scores)));
}

export function historyTable(task: TaskView, { submissions }: History, labelOf: LabelOf): DataTable {
  const metrics = metricsIn(submissions);
  return {
    id: "history",
    caption: `Submissions to ${task.title}`,
    columns: [
      { id: "system", title: "System" },
      { id: "testSet", title: "Test set" },
      { id: "condition", title: "Condition" },
      ...["submission", "arrivedAt", "sha256", "status", "scope", "late", "withdrawn"].map((id) => ({ id })),
      ...metrics.map((id) => ({
        id,
        title: labelOf(id).name,
        decimals: scoreDecimals(
          id,
          submissions.map(({ scores }) => scores[id]),
        ),
      })),
    ],
    rows: submissions.map(({ id, file, scores, system, testSet, condition, arrivedAt, status, scope, ...marks }) => ({
      ...{ system, testSet, condition, submission: id, arrivedAt, sha256: file?.sha256 ?? null, status, scope },
      ...{ late: marks.late, withdrawn: marks.withdrawn },
      ...Object.fromEntries(metrics.map((metric) => [metric, scores[metric] ?? null])),
    })),
    // A metric's signature differs between test sets, as by its tokenizer.
    signatures: Object.fromEntries(
      submissions.flatMap(({ testSet, scores, signatures }) =>
        Object.keys(scores).map((id) => [`${testSet}_${id}`, signatures[id]]),
      ),
    ),
  };
}
