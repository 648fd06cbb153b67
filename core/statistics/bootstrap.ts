import { pace, type Steps } from "../base/steps.ts";
import { type Matrix, matrixOfRows, sumColumns } from "./matrix.ts";
import { ColumnSums, Draw } from "./resampling.ts";
import type { Resampled } from "./significance.ts";

export const RESAMPLES = 1000;

const CELLS_PER_STEP = 2_000_000;
/** Drawing a row costs as much as adding this many cells. */
const DRAW_COST = 8;

/** A matrix, the formula that scores the sums of its columns, and the score of all its rows. */
export interface ScoredMatrix extends Matrix {
  id: string;
  formula(sums: ArrayLike<number>): number;
  score: number;
}

/** What is kept of one matrix while it is resampled. */
interface Resampling extends Pick<ScoredMatrix, "id" | "formula" | "score"> {
  columns: ColumnSums;
  /** Where the matrix's own columns are among those. */
  places: Int32Array;
  sums: Float64Array;
  scores: Float32Array;
}

/**
 * Scores each matrix on resamples of its rows, and gives the scores by the matrix's id. The draws depend on the seed and
 * the number of rows alone, so every output of a test set gets the same ones, wherever and whenever it is scored.
 */
export function* bootstrap(matrices: Iterable<ScoredMatrix>, seed: number): Steps<Record<string, Float32Array>> {
  const byRows = new Map<number, ColumnSums>();
  const all: Resampling[] = [];
  for (const matrix of matrices) {
    const { id, formula, score, width, cells } = matrix;
    const columns = byRows.get(cells.length / width) ?? new ColumnSums(cells.length / width);
    byRows.set(columns.rows, columns);
    const places = columns.add(matrix);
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
      if (isStepDone(columns.rows * (columns.count + DRAW_COST))) yield;
    }
  }
  return Object.fromEntries(all.map(({ id, scores }) => [id, scores]));
}

function scoreResample(matrices: readonly Resampling[], allSums: Float64Array, resample: number): void {
  for (const { formula, score, places, sums, scores } of matrices) {
    for (let column = 0; column < places.length; column++) sums[column] = allSums[places[column]];
    const resampled = formula(sums);
    // A resample that drew nothing to score, such as no term, does not move the score.
    scores[resample] = Number.isNaN(resampled) ? score : resampled;
  }
}

/** What one segment adds to a mean. A segment that was not rated has no weight. */
export interface WeightedValue {
  total: number;
  weight: number;
}

export function matrixOfWeighted(segments: readonly WeightedValue[]): Matrix {
  return { ...matrixOfRows(segments.map(({ total, weight }) => [total, weight])), width: 2 };
}

/** The formula of such a matrix is Σ total / Σ weight, or NaN where nothing has weight. */
export const meanOfWeighted = (sums: ArrayLike<number>): number => (sums[1] > 0 ? sums[0] / sums[1] : Number.NaN);

/** Gives the mean over the segments, with its resamples. */
export function* resampledMean(segments: readonly WeightedValue[], seed: number): Steps<Resampled> {
  const matrix = matrixOfWeighted(segments);
  const score = meanOfWeighted(sumColumns(matrix));
  const { mean } = yield* bootstrap([{ ...matrix, id: "mean", formula: meanOfWeighted, score }], seed);
  return { score, resamples: mean };
}
