import type { Cells, Metric, Table } from "../metrics/metric.ts";
import type { Selection } from "../metrics/selection.ts";
import type { Measurement } from "./measurement.ts";

export interface ScoredTable extends Table {
  metric: Metric;
  score: number;
}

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
    if (!Number.isNaN(score)) yield { ...table, metric, score };
  }
}

export function tableOf({ id, units }: Metric, { statistics }: Measurement, selection: Selection): Table | undefined {
  if ("derive" in units) return pack(units.derive(selection));
  const { width } = units;
  const cells = statistics.get(id);
  if (!cells) return undefined;
  if (cells.length === width * selection.segments.length) return { width, cells };
  return { width, cells: rowsAt(selection.segments, { width, cells }) };
}

function pack(rows: Iterable<readonly number[]>): Table {
  const cells: number[] = [];
  let width = 0;
  for (const row of rows) {
    width = row.length;
    for (let column = 0; column < width; column++) cells.push(row[column]);
  }
  return { width, cells: new Float64Array(cells) };
}

function rowsAt(rows: readonly number[], { width, cells }: Table): Cells {
  const chosen = cells.slice(0, rows.length * width);
  for (let index = 0; index < rows.length; index++) {
    for (let column = 0; column < width; column++) chosen[index * width + column] = cells[rows[index] * width + column];
  }
  return chosen;
}

export function sumColumns({ width, cells }: Table): Float64Array {
  const sums = new Float64Array(width);
  for (let column = 0; column < width; column++) sums[column] = sumColumn(cells, column, width);
  return sums;
}

function sumColumn(cells: Cells, column: number, width: number): number {
  let sum = 0;
  for (let cell = column; cell < cells.length; cell += width) sum += cells[cell];
  return sum;
}
