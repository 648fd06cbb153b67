import { hash } from "../base/hash.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import type { Metric, Table } from "../metrics/metric.ts";
import { Columns } from "./columns.ts";
import { type Draws, RESAMPLES } from "./draws.ts";

export { RESAMPLES };

const CELLS_PER_STEP = 2_000_000;
const CHARACTERS_PER_STEP = 500_000;
/** What it costs to draw a row, in cells. */
const DRAW_COST = 8;

type Formula = Pick<Metric, "id" | "formula">;

/** One metric's part in a bootstrap. */
interface Job {
  metric: Formula;
  score: number;
  columns: Columns;
  /** Of the metric's own columns among those. */
  places: Int32Array;
  sums: Float64Array;
  scores: Float32Array;
}

/**
 * Scores each table on resamples of its rows. The draws depend on the seed and the number of rows alone,
 * so every output of a test set gets the same ones, wherever and whenever it is scored.
 */
export function* bootstrap(
  tables: Iterable<Table & { metric: Formula; score: number }>,
  draws: Draws,
): Steps<Record<string, Float32Array>> {
  const byRows = new Map<number, Columns>();
  const jobs: Job[] = [];
  const isStepDone = pace(CELLS_PER_STEP);
  for (const table of tables) {
    const { metric, score, width, cells } = table;
    const columns = byRows.get(cells.length / width) ?? new Columns(cells.length / width);
    byRows.set(columns.rows, columns);
    const places = columns.add(table);
    jobs.push({ metric, score, columns, places, sums: new Float64Array(width), scores: new Float32Array(RESAMPLES) });
    yield;
  }

  for (const [columns, sharing] of Map.groupBy(jobs, (job) => job.columns)) {
    let index = 0;
    for (const resample of draws.of(columns.rows)) {
      scoreResample(sharing, columns.sum(resample), index++);
      if (isStepDone(columns.rows * (columns.lanes.count + DRAW_COST))) yield;
    }
  }
  return Object.fromEntries(jobs.map(({ metric, scores }) => [metric.id, scores]));
}

function scoreResample(jobs: readonly Job[], allSums: Float64Array, resample: number): void {
  for (const { metric, score, places, sums, scores } of jobs) {
    for (let column = 0; column < places.length; column++) sums[column] = allSums[places[column]];
    const resampled = metric.formula(sums);
    // A resample that drew no term says nothing, so it does not move the score.
    scores[resample] = Number.isNaN(resampled) ? score : resampled;
  }
}

/** From the references alone. */
export function* seedOf({ segments }: TestSet): Steps<number> {
  const isStepDone = pace(CHARACTERS_PER_STEP);
  let seed = hash("");
  for (const { references } of segments) {
    for (const reference of references) {
      seed = hash(reference, seed);
      if (isStepDone(reference.length)) yield;
    }
  }
  return seed;
}
