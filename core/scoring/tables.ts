import type { Metric } from "../metrics/metric.ts";
import type { Selection } from "../metrics/selection.ts";
import type { ScoredTable } from "../statistics/bootstrap.ts";
import { rowsAt, sumColumns, type Table, tableOfRows } from "../statistics/table.ts";
import type { Measurement } from "./measurement.ts";

/** The table and the score of each metric that has something to score in the chosen segments. */
export function* scoredTables(
  metrics: readonly Metric[],
  measurement: Measurement,
  selection: Selection,
): Generator<ScoredTable> {
  const { segments, outcomes } = selection;
  const hasOutcomes = outcomes.length > 0 && segments.some((segment) => outcomes[segment].length > 0);
  for (const metric of metrics) {
    const table = metric.kind === "term" && !hasOutcomes ? undefined : tableOf(metric, measurement, selection);
    if (!table?.cells.length) continue;
    const score = metric.formula(sumColumns(table));
    if (!Number.isNaN(score)) yield { ...table, id: metric.id, formula: metric.formula, score };
  }
}

export function tableOf({ id, units }: Metric, { statistics }: Measurement, selection: Selection): Table | undefined {
  if ("derive" in units) return tableOfRows(units.derive(selection));
  const { width } = units;
  const cells = statistics.get(id);
  if (!cells) return undefined;
  if (cells.length === width * selection.segments.length) return { width, cells };
  return { width, cells: rowsAt(selection.segments, { width, cells }) };
}
