/** A team's own submissions, a page of them at a time, as a table for its page and for download. */

import { parseResponse } from "hono/client";
import { scoreDecimals } from "../../../../core/reports/decimals.ts";
import { inDisplayOrder, type LabelOf } from "../../../../core/reports/labels.ts";
import { mainColumns } from "../../../../core/reports/ranking.ts";
import { type CaptionedTable, type Cell, type Column, fields } from "../../../../core/reports/table.ts";
import { officialMetrics } from "../../../../core/reports/tracks.ts";
import type { Checklist, SubmissionView, TaskView } from "../../../../worker/api-types.ts";
import { type ApiClient, findTestSet } from "../../client/api.ts";
import { submissionPath } from "../../client/paths.ts";
import { count } from "../../ui/wording/format.ts";
import { STATUSES } from "../submissions/wording.ts";

export interface History {
  submissions: SubmissionView[];
  /** How many newer submissions were skipped. */
  offset: number;
  more: boolean;
}

export async function loadHistory(api: ApiClient, task: string, { searchParams }: URL): Promise<History> {
  const offset = searchParams.get("offset") ?? "0";
  const listed = await parseResponse(api.tasks[":task"].submissions.$get({ param: { task }, query: { offset } }));
  return { ...listed, offset: Number(offset) };
}

function systemCell(task: TaskView, { id, system, testSet, condition }: SubmissionView): Cell {
  const hasConditions = findTestSet(task, testSet).conditions.length > 1;
  return { value: system, href: submissionPath(id), note: hasConditions ? `${testSet} · ${condition}` : testSet };
}

function statusCell(checklist: Checklist, submission: SubmissionView): Cell {
  const { id, status, withdrawn, hiddenReason, late, warnings } = submission;
  const tags = [
    checklist.some(({ entries }) => entries.includes(id)) && "on the board",
    withdrawn && "withdrawn",
    hiddenReason && "hidden",
    late && "late",
    warnings.length > 0 && count(warnings.length, "warning"),
  ];
  return { value: status, text: STATUSES[status], tags, class: `status ${status}` };
}

/** The page shows one score of each kind, as each track's boards lead with. A download has them all. */
function scoreColumns(task: TaskView, submissions: SubmissionView[], labelOf: LabelOf): Column<SubmissionView>[] {
  const metrics = inDisplayOrder(submissions.flatMap(({ scores, pending }) => [...Object.keys(scores), ...pending]));
  const leading = (metric: string): string[] =>
    mainColumns({ metrics, metric, officialMetric: metric }, labelOf).essential;
  const essential = [...new Set(officialMetrics(task).flatMap(leading))];
  const column = (id: string): Column<SubmissionView> => ({
    id,
    title: labelOf(id).name,
    kind: labelOf(id).kind,
    decimals: scoreDecimals(
      id,
      submissions.map(({ scores }) => scores[id]),
    ),
    cell: ({ scores, pending }) => ({ value: scores[id], text: pending.includes(id) ? "pending" : undefined }),
  });
  return [
    ...essential.map((id): Column<SubmissionView> => ({ ...column(id), only: ["page"] })),
    ...metrics.map((id): Column<SubmissionView> => ({ ...column(id), only: ["data"] })),
  ];
}

/** The page fills the column `arrivedAt` with a time in the reader's zone. */
export function historyTable(
  task: TaskView,
  { submissions }: History,
  checklist: Checklist,
  labelOf: LabelOf,
): CaptionedTable<SubmissionView> {
  return {
    id: "history",
    forPaper: false,
    caption: `Submissions to ${task.title}`,
    rows: submissions,
    columns: [
      { id: "system", title: "System", cell: (submission) => systemCell(task, submission) },
      { id: "testSet", title: "Test set", only: ["data"], cell: ({ testSet }) => testSet },
      { id: "condition", title: "Condition", only: ["data"], cell: ({ condition }) => condition },
      { id: "submission", cell: ({ id }) => id },
      {
        id: "arrivedAt",
        title: "Arrived",
        only: ["page", "data"],
        class: "wide-only",
        cell: ({ arrivedAt }) => ({ value: arrivedAt, class: "muted" }),
      },
      { id: "sha256", cell: ({ file }) => file?.sha256 },
      { id: "status", title: "Status", only: ["page", "data"], cell: (row) => statusCell(checklist, row) },
      ...fields({ scope: undefined, late: undefined, withdrawn: undefined }),
      ...scoreColumns(task, submissions, labelOf),
    ],
    // A metric's signature differs between test sets, for example in its tokenizer.
    signatures: Object.fromEntries(
      submissions.flatMap(({ testSet, scores, signatures }) =>
        Object.keys(scores).map((id) => [`${testSet}_${id}`, signatures[id]]),
      ),
    ),
  };
}
