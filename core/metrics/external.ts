/**
 * The arithmetic of an external metric. Its command gives each segment a number, or a sum and a count. A number is a sum
 * with a count of 1, so in both cases the score is the total of the sums over the total of the counts.
 */
import type { WeightedValue } from "../statistics/bootstrap.ts";

export interface Ratio {
  sum: number;
  count: number;
}

export type SegmentValue = number | Ratio;

/** Resamples are 32-bit floats, so every ratio of totals must stay far below 1e38. */
export const LARGEST_VALUE = 1e12;
export const SMALLEST_COUNT = 1e-6;

export function isRatio(value: SegmentValue): value is Ratio {
  return typeof value !== "number";
}

export function weightedValueOf(value: SegmentValue): WeightedValue {
  return isRatio(value) ? { total: value.sum, weight: value.count } : { total: value, weight: 1 };
}

export function countOf(values: readonly SegmentValue[]): number {
  return values.reduce<number>((count, value) => count + weightedValueOf(value).weight, 0);
}

/** Gives nothing where the counts add up to 0. */
export function scoreOf(values: readonly SegmentValue[]): number | undefined {
  const count = countOf(values);
  return count > 0 ? values.reduce<number>((sum, value) => sum + weightedValueOf(value).total, 0) / count : undefined;
}

/** Says what is wrong with a segment's value, if anything is. `first` is that of the submission's first segment. */
export function faultOf(value: SegmentValue, first: SegmentValue): string | undefined {
  if (isRatio(value) !== isRatio(first)) {
    return `is ${isRatio(value) ? "a sum and a count" : "a number"}, unlike the first. Give every segment the same kind`;
  }
  const { total, weight } = weightedValueOf(value);
  if (weight < 0) return "has a negative count. Give 0 where there is nothing to count";
  if (weight > 0 && weight < SMALLEST_COUNT) return `has a count between 0 and ${SMALLEST_COUNT}. Scale it up`;
  if (Math.abs(total) > LARGEST_VALUE || weight > LARGEST_VALUE) return "is beyond ±1e12. Scale it down";
  return undefined;
}

/** These ids are kept for the scores of raters, which reach the boards as external metrics do. */
export function isHumanId(id: string): boolean {
  return /^human(_|$)/.test(id);
}
