import type { Metric, Table } from "../metrics/metric.ts";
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
  const hasOutcomes = selection.segments.some((segment) => selection.outcomes.at(segment)?.length);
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
  for (const [index, unit] of units.entries()) cells.set(rowOf(unit), index * width);
  return { width, cells };
}

export function sumColumns({ width, cells }: Table): Float64Array {
  const sums = new Float64Array(width);
  for (let cell = 0; cell < cells.length; cell++) sums[cell % width] += cells[cell];
  return sums;
}
