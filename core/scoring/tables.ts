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
  if ("derive" in units) {
    const rows = units.derive(selection);
    return pack(rows, rows[0].length, (row) => row);
  }
  const { width } = units;
  const cells = statistics.get(id);
  if (!cells) return undefined;
  if (cells.length === width * selection.segments.length) return { width, cells };
  return pack(selection.segments, width, (segment) => cells.subarray(segment * width, (segment + 1) * width));
}

function pack<Unit>(units: readonly Unit[], width: number, rowOf: (unit: Unit) => ArrayLike<number>): Table {
  const cells = new Float64Array(units.length * width);
  for (let index = 0; index < units.length; index++) {
    const row = rowOf(units[index]);
    for (let column = 0; column < width; column++) cells[index * width + column] = row[column];
  }
  return { width, cells };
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
