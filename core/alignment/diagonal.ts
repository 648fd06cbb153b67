// The prior of fast_align: word j of m comes from word i of n with a weight of exp(-tension × |i/n - j/m|),
// where positions count from 1.

const LEAST_TENSION = 0.1;
const MOST_TENSION = 14;
const GRADIENT_STEPS = 8;
const STEP_SIZE = 20;

/** How many sentence pairs there are of a size. */
export interface Size {
  n: number;
  m: number;
  pairs: number;
}

/** The mean of |i/n - j/m| under the prior. On each side of the diagonal the weights are a geometric series. */
export function expectedDistance(j: number, m: number, n: number, tension: number): number {
  const ratio = Math.exp(-tension / n);
  const before = Math.floor((j * n) / m);
  let weights = 0;
  let distances = 0;
  for (let side = 0; side < 2; side++) {
    const terms = side === 0 ? before : n - before;
    const nearest = Math.abs((before + side) / n - j / m);
    const first = Math.exp(-tension * nearest);
    const last = Math.exp((-tension * terms) / n);
    const series = (1 - last) / (1 - ratio);
    weights += first * series;
    distances += first * (nearest * series + (ratio * series - terms * last) / (1 - ratio) / n);
  }
  return distances / weights;
}

/** Moves the tension towards that at which the prior expects the mean distance that was observed. */
export function fitTension(start: number, observed: number, sizes: Size[]): number {
  let tension = start;
  for (let step = 0; step < GRADIENT_STEPS; step++) {
    let expected = 0;
    let words = 0;
    for (const { n, m, pairs } of sizes) {
      for (let j = 1; j <= m; j++) expected += pairs * expectedDistance(j, m, n, tension);
      words += pairs * m;
    }
    tension = Math.min(Math.max(tension + STEP_SIZE * (expected / words - observed), LEAST_TENSION), MOST_TENSION);
  }
  return tension;
}
