import { TIE } from "./significance.ts";

/** How one metric orders some systems, which are known by their index. */
export interface Ordering {
  /** The scores, negated for a metric where lower is better. */
  merits: readonly number[];
  /** Whether the difference between two systems is significant. */
  differ(a: number, b: number): boolean;
}

export interface Standing {
  rank: number;
  /** The best rank counts only the significantly better systems, and the worst all but the significantly worse. */
  range: [best: number, worst: number];
}

export interface Reversal {
  firstWinner: number;
  secondWinner: number;
  /** Whether both differences are significant. */
  significant: boolean;
}

/** This has no branch, since the signs of a board's pairs follow no pattern that a processor could predict. */
const signOf = (gap: number): number => Number(gap >= TIE) - Number(gap <= -TIE);

/** 1 where system `a` is the better one, −1 where `b` is, and 0 for a tie. */
function compare(merits: readonly number[], a: number, b: number): number {
  return signOf(merits[a] - merits[b]);
}

export function standings({ merits, differ }: Ordering): Standing[] {
  return merits.map((_, system) => {
    const standing: Standing = { rank: 1, range: [1, merits.length] };
    for (let other = 0; other < merits.length; other++) {
      const order = compare(merits, other, system);
      if (order > 0) standing.rank++;
      if (order === 0 || !differ(system, other)) continue;
      if (order > 0) standing.range[0]++;
      else standing.range[1]--;
    }
    return standing;
  });
}

/** The pairs that two metrics order in opposite ways. */
export function reversals(first: Ordering, second: Ordering): Reversal[] {
  const found: Reversal[] = [];
  for (let a = 0; a < first.merits.length; a++) {
    for (let b = 0; b < first.merits.length; b++) {
      if (compare(first.merits, a, b) > 0 && compare(second.merits, b, a) > 0) {
        found.push({ firstWinner: a, secondWinner: b, significant: first.differ(a, b) && second.differ(a, b) });
      }
    }
  }
  return found;
}

/** For each system, whether no other is better on both metrics. */
export function unbeaten(first: readonly number[], second: readonly number[]): boolean[] {
  return first.map(
    (_, system) => !first.some((_, other) => compare(first, other, system) > 0 && compare(second, other, system) > 0),
  );
}

/** Kendall's τ-b; null where one side ties every pair, or there is no pair. */
export function kendallTau(first: readonly number[], second: readonly number[]): number | null {
  // Equal points are taken together, so thousands of ratings from 1 to 5 cost no more than 25.
  const points = [...Map.groupBy(first.keys(), (index) => `${first[index]} ${second[index]}`).values()];
  // The pairs of 1,000 systems are gone through for each two metrics, so the loop reads flat arrays of one type.
  const [xs, ys] = [first, second].map((merits) => Float64Array.from(points, ([index]) => merits[index]));
  const weights = Float64Array.from(points, ({ length }) => length);
  let agreement = 0;
  let orderedByFirst = 0;
  let orderedBySecond = 0;
  for (let a = 0; a < points.length; a++) {
    for (let b = 0; b < a; b++) {
      const x = signOf(xs[a] - xs[b]);
      const y = signOf(ys[a] - ys[b]);
      const pairs = weights[a] * weights[b];
      agreement += pairs * x * y;
      orderedByFirst += pairs * x * x;
      orderedBySecond += pairs * y * y;
    }
  }
  return orderedByFirst && orderedBySecond ? agreement / Math.sqrt(orderedByFirst * orderedBySecond) : null;
}
