/**
 * One direction of the model of Dyer, Chahuneau and Smith (2013), with the settings of `fast_align -d -o -v`. Each word
 * of one sentence is emitted by a given word of the other, or by the null word.
 *
 * The prior favours the diagonal: word j of m comes from word i of n with a weight of exp(-tension × |i/n - j/m|),
 * where positions count from 1.
 */
import type { Steps } from "../base/steps.ts";
import type { CoOccurrences, Grid, NumberedText } from "./co-occurrences.ts";

const NULL_PRIOR = 0.08;
const FIRST_TENSION = 4;
const LEAST_TENSION = 0.1;
const MOST_TENSION = 14;
const GRADIENT_STEPS = 8;
const STEP_SIZE = 20;
/** This is the concentration of the Dirichlet prior, which keeps a rare word from collecting the words around it. */
const ALPHA = 0.01;
/** Probabilities need a floor, because variational Bayes gives values too small for a 32-bit float. */
const LEAST_PROBABILITY = 1e-35;

export class OneWayModel {
  readonly #table: CoOccurrences;
  readonly #emits: "source" | "target";
  /** The probability that one word emits the other, for each numbered pair of words. */
  readonly #translation: Float32Array;
  /** The probability that the null word emits it, for each word of the vocabulary. */
  readonly #fromNull: Float32Array;
  #tension = FIRST_TENSION;
  #rounds = 0;

  constructor(table: CoOccurrences, emits: "source" | "target", vocabularySize: number) {
    this.#table = table;
    this.#emits = emits;
    this.#translation = new Float32Array(table.targets.length).fill(1);
    this.#fromNull = new Float32Array(vocabularySize).fill(1);
  }

  /** Updates the model by one round of expectation and maximisation. */
  *learn(given: NumberedText, emitted: NumberedText, grids: Grid[]): Steps<void> {
    const counts = new Float64Array(this.#translation.length);
    const nullCounts = new Float64Array(this.#fromNull.length);
    let distance = 0;
    let aligned = 0;
    for (const [index, grid] of grids.entries()) {
      const words = emitted.sentences[index];
      const [n, m] = [given.sentences[index].length, words.length];
      const [iStride, jStride] = this.#strides(n, m);
      this.#weigh(grid, n, words, (j, weights, ofNull, total) => {
        let away = 0;
        for (let i = 0; i < n; i++) {
          const posterior = weights[i] / total;
          counts[grid[i * iStride + j * jStride]] += posterior;
          away += posterior * Math.abs((i + 1) * m - (j + 1) * n);
        }
        nullCounts[words[j]] += ofNull / total;
        distance += away / (n * m);
        aligned += 1 - ofNull / total;
      });
      yield;
    }
    // The tension is not fitted in the first round: all translations are equally likely then, so only the prior shows.
    if (this.#rounds++ > 0 && aligned > 0) {
      this.#tension = fitTension(this.#tension, distance / aligned, sizesOf(given, emitted));
    }
    yield* this.#maximise(counts, nullCounts, given.vocabularySize);
  }

  /** Gives each emitted word the position of the likeliest of the `n` given words, or -1 for the null word. */
  align(grid: Grid, n: number, words: Int32Array): Int32Array {
    const chosen = new Int32Array(words.length).fill(-1);
    this.#weigh(grid, n, words, (j, weights, ofNull) => {
      for (let i = 0, best = ofNull; i < n; i++) {
        if (weights[i] <= best) continue;
        best = weights[i];
        chosen[j] = i;
      }
    });
    return chosen;
  }

  #strides(n: number, m: number): [given: number, emitted: number] {
    return this.#emits === "target" ? [m, 1] : [1, n];
  }

  /** Gives each emitted word's joint probability with each given word, and with the null word. */
  #weigh(
    grid: Grid,
    n: number,
    words: Int32Array,
    use: (j: number, weights: number[], ofNull: number, total: number) => void,
  ): void {
    const m = words.length;
    const [iStride, jStride] = this.#strides(n, m);
    const translation = this.#translation;
    // exp(-|a - b|) is the lesser of exp(a) / exp(b) and its inverse, which spares an exp for each cell.
    const rising: number[] = [];
    for (let i = 1; i <= n; i++) rising.push(Math.exp((this.#tension * i) / n));
    const weights = rising.slice();
    for (let j = 0; j < m; j++) {
      const here = Math.exp((this.#tension * (j + 1)) / m);
      let priors = 0;
      let total = 0;
      for (let i = 0; i < n; i++) {
        const prior = rising[i] < here ? rising[i] / here : here / rising[i];
        const pair = grid[i * iStride + j * jStride];
        weights[i] = pair < 0 ? 0 : prior * translation[pair];
        priors += prior;
        total += weights[i];
      }
      // The null word is scaled up, in place of normalising all the others.
      const ofNull = words[j] < 0 ? 0 : (this.#fromNull[words[j]] * priors * NULL_PRIOR) / (1 - NULL_PRIOR);
      use(j, weights, ofNull, total + ofNull);
    }
  }

  *#maximise(counts: Float64Array, nullCounts: Float64Array, givenWords: number): Steps<void> {
    const totals = new Float64Array(givenWords);
    yield* this.#eachPair((pair, given) => {
      totals[given] += counts[pair] + ALPHA;
    });
    const norms = totals.map((total) => digamma(total));
    yield* this.#eachPair((pair, given) => {
      this.#translation[pair] = variationalEstimate(counts[pair], norms[given]);
    });
    const nullNorm = digamma(nullCounts.reduce((sum, count) => sum + count + ALPHA, 0));
    this.#fromNull.set(nullCounts.map((count) => variationalEstimate(count, nullNorm)));
  }

  *#eachPair(visit: (pair: number, given: number) => void): Steps<void> {
    const { rowStarts, targets } = this.#table;
    const isSourceGiven = this.#emits === "target";
    for (let source = 0; source + 1 < rowStarts.length; source++) {
      for (let pair = rowStarts[source]; pair < rowStarts[source + 1]; pair++) {
        visit(pair, isSourceGiven ? source : targets[pair]);
      }
      yield;
    }
  }
}

function variationalEstimate(count: number, norm: number): number {
  return Math.max(Math.exp(digamma(count + ALPHA) - norm), LEAST_PROBABILITY);
}

function sizesOf(given: NumberedText, emitted: NumberedText): Size[] {
  const sizes = given.sentences.map(({ length }, index) => ({ n: length, m: emitted.sentences[index].length }));
  const groups = Map.groupBy(sizes, ({ n, m }) => `${n} ${m}`);
  return Array.from(groups.values(), (group) => ({ ...group[0], pairs: group.length }));
}

/** `pairs` counts the sentence pairs that have `n` given words and `m` emitted words. */
interface Size {
  n: number;
  m: number;
  pairs: number;
}

/** Gives the mean of |i/n - j/m| under the prior. On each side of the diagonal the weights are a geometric series. */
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

/** Digamma is the derivative of ln Γ. For x > 0, this uses its recurrence up to 6, and then its asymptotic series. */
export function digamma(x: number): number {
  let sum = 0;
  let y = x;
  for (; y < 6; y++) sum -= 1 / y;
  const square = 1 / (y * y);
  return sum + Math.log(y) - 0.5 / y - square * (1 / 12 - square * (1 / 120 - square / 252));
}
