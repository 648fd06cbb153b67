import { parseResponse } from "hono/client";
import type { Agreement, Disagreement } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import type { Chart, Picture } from "../../ui/charts/chart.ts";
import { type Provenance, pictureDownloads } from "../../ui/charts/svg-file.ts";
import type { DataTable } from "../../ui/downloads/data-table.ts";
import { type Download, tableDownloads } from "../../ui/downloads/download.ts";
import type { ChartChoices } from "./chart-choices.ts";
import { listReversals, matrixPicture, type Reversal, scatterChart, slopeChart } from "./disagreement.ts";
import { agreementTable, reversalsTable, scoresTable } from "./disagreement-tables.ts";

export interface Analysis {
  disagreement: Disagreement;
  agreement: Agreement;
  reversals: Reversal[];
  slopes: Chart;
  scatter: Chart;
  matrix: Picture;
  scores: DataTable;
  downloads: Download[];
}

/** Nothing unless two ranked systems have both scores. */
export async function loadAnalysis(
  api: ApiClient,
  param: { task: string; set: string },
  { generic, term, ...board }: ChartChoices & { condition: string },
  provenance: Provenance,
): Promise<Analysis | undefined> {
  const testSet = api.tasks[":task"].testsets[":set"];
  const [disagreement, agreement] = await Promise.all([
    parseResponse(testSet.disagreement.$get({ param, query: { ...board, generic, term } })),
    parseResponse(testSet.agreement.$get({ param, query: board })),
  ]);
  if (disagreement.systems.length < 2) return undefined;
  const { labelOf } = provenance;
  const reversals = listReversals(disagreement);
  const [slopes, scatter, matrix] = [
    slopeChart(disagreement, labelOf),
    scatterChart(disagreement, labelOf),
    matrixPicture(agreement, labelOf),
  ];
  const scores = scoresTable(disagreement, provenance);
  const downloads = [
    ...pictureDownloads(provenance, slopes, scatter, matrix),
    ...tableDownloads(
      scores,
      reversalsTable(disagreement, reversals, provenance),
      agreementTable(agreement, provenance),
    ),
  ];
  return { disagreement, agreement, reversals, slopes, scatter, matrix, scores, downloads };
}
