import { expect, test } from "vitest";
import {
  accumulatedPrecision,
  estimateThresholds,
  estimateYield,
  precisionCurves,
  stepBetween,
  thresholdsOf,
} from "../../../core/term-banks/estimate.ts";

const percent = (share) => Number((100 * share).toFixed(1));
const sampleAt = (q, size, approved) =>
  Array.from({ length: size }, (_, index) => ({ q, dice: 0, frequency: 1, approved: index < approved }));

test("precision accumulates down each ranking, and ties share their approvals", () => {
  const sample = [
    { q: 3, dice: 0.1, frequency: 1, approved: true },
    { q: 2, dice: 0.2, frequency: 1, approved: true },
    { q: 1, dice: 0.3, frequency: 1, approved: false },
    { q: 0, dice: 0.4, frequency: 9, approved: false },
  ];
  expect(accumulatedPrecision(sample, "q").map(percent)).toEqual([100, 100, 66.7, 50]);
  expect(accumulatedPrecision(sample, "dice").map(percent)).toEqual([0, 0, 33.3, 50]);
  expect(accumulatedPrecision(sample, "frequency").map(percent)).toEqual([0, 33.3, 44.4, 50]);
  expect(precisionCurves(sample.toReversed())).toEqual(precisionCurves(sample));
  expect(precisionCurves(sample, 2).map(({ read }) => read)).toEqual([1, 4]);
});

test("the paper's precisions give the volumes of its Table 2 and the steps of its Table 3", () => {
  // The paper gives no counts of its sample. These have its precisions: 95.8%, 91.0% and 80.0%.
  const sample = [...sampleAt(0.53, 500, 479), ...sampleAt(0.5, 500, 431), ...sampleAt(0.2, 500, 290)];
  const levels = [
    { q: 0.2, size: 9960 },
    { q: 0.53, size: 10_400 },
    { q: 0.5, size: 9640 },
    { q: 0.1, size: 30_000 },
  ];
  const rows = estimateThresholds(thresholdsOf(levels, [0.2, 0.5, 0.53]), sample);
  expect(rows.map((row) => [percent(row.yield.precision), row.q, row.candidates, row.yield.terms])).toEqual([
    [95.8, 0.53, 10_400, 9963],
    [91, 0.5, 20_040, 18_236],
    [80, 0.2, 30_000, 24_000],
  ]);
  expect(rows.map(({ step }) => step && Object.values(step).map(percent))).toEqual([
    null,
    [92.7, 83, -9.7],
    [49.7, 31.6, -18.1],
  ]);
  expect(stepBetween({ candidates: 10, terms: 8 }, { candidates: 20, terms: 10 }).difference).toBe(-0.75);
});

test("the interval is Wilson's among many candidates, and closes once all are read", () => {
  expect(estimateYield(1e9, 10, 8).interval.map((bound) => percent(bound / 1e9))).toEqual([49, 94.3]);
  expect(estimateYield(11, 10, 8).interval).toEqual([8, 9]);
  expect(estimateYield(10, 10, 8)).toEqual({ precision: 0.8, terms: 8, interval: [8, 8] });
});

test("a threshold above the whole sample has a count, but no estimate and no step from it", () => {
  const thresholds = thresholdsOf([
    { q: 2, size: 10 },
    { q: 2 / 3, size: 90 },
  ]);
  expect(estimateThresholds(thresholds, sampleAt(2 / 3, 4, 2))).toMatchObject([
    { q: 2, candidates: 10, yield: null },
    { q: 0.666, candidates: 100, yield: { terms: 50 }, step: null },
  ]);
});
