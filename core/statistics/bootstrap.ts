import { pace, type Steps } from "../base/steps.ts";
import { ColumnSums, Draw } from "./resampling.ts";
import type { Resampled } from "./significance.ts";
import { sumColumns, type Table, tableOfRows } from "./table.ts";

export const RESAMPLES = 1000;

const CELLS_PER_STEP = 2_000_000;
/** Drawing a row costs as much as adding this many cells. */
const DRAW_COST = 8;

/** A table, the formula that scores the sums of its columns, and the score of all its rows. */
export interface ScoredTable extends Table {
  id: string;
  formula(sums: ArrayLike<number>): number;
  score: number;
}

/** What is kept of one table while it is resampled. */
interface Resampling extends Pick<ScoredTable, "id" | "formula" | "score"> {
  columns: ColumnSums;
  /** Where the table's own columns are among those. */
  places: Int32Array;
  sums: Float64Array;
  scores: Float32Array;
}

/**
 * Scores each table on resamples of its rows, and gives the scores by the table's id. The draws depend on the seed and
 * the number of rows alone, so every output of a test set gets the same ones, wherever and whenever it is scored.
 */
export function* bootstrap(tables: Iterable<ScoredTable>, seed: number): Steps<Record<string, Float32Array>> {
  const byRows = new Map<number, ColumnSums>();
  const all: Resampling[] = [];
  for (const table of tables) {
    const { id, formula, score, width, cells } = table;
    const columns = byRows.get(cells.length / width) ?? new ColumnSums(cells.length / width);
    byRows.set(columns.rows, columns);
    const places = columns.add(table);
    all.push({
      id,
      formula,
      score,
      columns,
      places,
      sums: new Float64Array(width),
      scores: new Float32Array(RESAMPLES),
    });
    yield;
  }

  const isStepDone = pace(CELLS_PER_STEP);
  for (const [columns, sharing] of Map.groupBy(all, (each) => each.columns)) {
    const draw = new Draw(columns.rows, seed);
    for (let resample = 0; resample < RESAMPLES; resample++) {
      draw.next();
      scoreResample(sharing, columns.sum(draw), resample);
      if (isStepDone(columns.rows * (columns.lanes + DRAW_COST))) yield;
    }
  }
  return Object.fromEntries(all.map(({ id, scores }) => [id, scores]));
}

function scoreResample(tables: readonly Resampling[], allSums: Float64Array, resample: number): void {
  for (const { formula, score, places, sums, scores } of tables) {
    for (let column = 0; column < places.length; column++) sums[column] = allSums[places[column]];
    const resampled = formula(sums);
    // A resample that drew nothing to score, such as no term, does not move the score.
    scores[resample] = Number.isNaN(resampled) ? score : resampled;
  }
}

/** What one segment adds to a mean. A segment that was not rated has no weight. */
export interface Share {
  total: number;
  weight: number;
}

export function tableOfShares(segments: readonly Share[]): Table {
  return { ...tableOfRows(segments.map(({ total, weight }) => [total, weight])), width: 2 };
}

/** The formula of such a table is Σ total / Σ weight, or NaN where nothing has weight. */
export const meanOfShares = (sums: ArrayLike<number>): number => (sums[1] > 0 ? sums[0] / sums[1] : Number.NaN);

/** Gives the mean over the segments, with its resamples. */
export function* resampledMean(segments: readonly Share[], seed: number): Steps<Resampled> {
  const table = tableOfShares(segments);
  const score = meanOfShares(sumColumns(table));
  const { mean } = yield* bootstrap([{ ...table, id: "mean", formula: meanOfShares, score }], seed);
  return { score, resamples: mean };
}
