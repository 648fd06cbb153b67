import { hash } from "../metrics/hash.ts";
import type { Table } from "../metrics/metric.ts";
import type { Steps } from "../steps.ts";
import type { TestSet } from "../test-set.ts";
import { pace } from "./pace.ts";
import type { ScoredTable } from "./tables.ts";

export const RESAMPLES = 1000;
const CELLS_PER_STEP = 500_000;

/**
 * Scores each table on resamples of its rows. The draws depend on the references and the number of rows alone,
 * so every output of a test set gets the same ones, wherever and whenever it is scored.
 */
export function* bootstrap(tables: Iterable<ScoredTable>, testSet: TestSet): Steps<Record<string, Float32Array>> {
  const seed = yield* seedOf(testSet);
  const jobs: { table: ScoredTable; scores: Float32Array; sums: Float64Array }[] = [];
  for (const table of tables) {
    jobs.push({ table, scores: new Float32Array(RESAMPLES), sums: new Float64Array(table.width) });
    yield;
  }

  const isStepDone = pace(CELLS_PER_STEP);
  for (const [rows, sharing] of Map.groupBy(jobs, ({ table }) => table.cells.length / table.width)) {
    const drawn = new Int32Array(rows);
    for (let resample = 0, state = seed; resample < RESAMPLES; resample++) {
      state = draw(drawn, state);
      for (const { table, scores, sums } of sharing) {
        const score = table.metric.formula(sumDrawn(table, drawn, sums));
        // A resample that drew no term says nothing, so it does not move the score.
        scores[resample] = Number.isNaN(score) ? table.score : score;
        if (isStepDone(table.cells.length)) yield;
      }
    }
  }
  return Object.fromEntries(jobs.map(({ table, scores }) => [table.metric.id, scores]));
}

function* seedOf({ segments }: TestSet): Steps<number> {
  const isStepDone = pace(CELLS_PER_STEP);
  let seed = hash("");
  for (const { references } of segments) {
    for (const reference of references) {
      seed = hash(reference, seed);
      if (isStepDone(reference.length)) yield;
    }
  }
  return seed;
}

/** Draws as many rows as there are, with replacement, by SplitMix32. Returns the generator's next state. */
function draw(drawn: Int32Array, state: number): number {
  let counter = state | 0;
  for (let index = 0; index < drawn.length; index++) {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    drawn[index] = ((bits ^ (bits >>> 15)) >>> 0) * 2 ** -32 * drawn.length;
  }
  return counter;
}

function sumDrawn({ width, cells }: Table, drawn: Int32Array, sums: Float64Array): Float64Array {
  sums.fill(0);
  for (let index = 0; index < drawn.length; index++) {
    const start = drawn[index] * width;
    for (let column = 0; column < width; column++) sums[column] += cells[start + column];
  }
  return sums;
}
