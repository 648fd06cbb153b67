import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { cohenKappa, fleissKappa, matthews } from "../../../core/statistics/agreement.ts";
import { resampledMean } from "../../../core/statistics/bootstrap.ts";
import { pearson, spearman } from "../../../core/statistics/correlation.ts";
import { kendallTau } from "../../../core/statistics/ranks.ts";
import { interval, signTest } from "../../../core/statistics/significance.ts";
import { describeRealData, realJson } from "../../real-data.ts";

describeRealData("beside scipy, scikit-learn and statsmodels", () => {
  const { raters, a_with_b: expected, fleiss_kappa: fleiss } = realJson("expected", "agreement.json");
  const ours = { cohen_kappa: cohenKappa, mcc: matthews, pearson, spearman, kendall_tau_b: kendallTau };

  test.each(Object.keys(expected))("%s is the same to 1e-9", (name) => {
    expect(ours[name](raters.a, raters.b)).toBeCloseTo(expected[name], 9);
  });

  test("Fleiss's κ is the same to 1e-9", () => {
    expect(fleissKappa(raters.a.map((a, item) => [a, raters.b[item], raters.c[item]]))).toBeCloseTo(fleiss, 9);
  });
});

test("κ and MCC follow from a two-by-two table", () => {
  const first = [1, 1, 1, 1, 1, 0, 0, 0, 0, 0];
  const second = [1, 1, 1, 1, 0, 1, 1, 0, 0, 0];
  expect(cohenKappa(first, second)).toBeCloseTo((0.7 - 0.5) / 0.5, 12);
  expect(matthews(first, second)).toBeCloseTo((4 * 3 - 1 * 2) / Math.sqrt(5 * 5 * 6 * 4), 12);
  expect(fleissKappa(first.map((a, item) => [a, second[item]]))).toBeCloseTo((0.7 - 0.505) / 0.495, 12);
});

test("Fleiss's κ leaves out an item with one rating, and weighs the others alike", () => {
  // Agreement is (1 + 1/3) / 2, and the two ratings have the shares 2/3 and 1/3.
  expect(fleissKappa([[1, 1], [1, 2, 2], [3]])).toBeCloseTo((2 / 3 - 5 / 9) / (4 / 9), 12);
});

test("Spearman's ρ asks only for the order, and ties share their rank", () => {
  expect(pearson([1, 2, 3], [1, 2, 6])).toBeCloseTo(5 / Math.sqrt(28), 12);
  expect(spearman([1, 2, 3], [1, 2, 6])).toBe(1);
  expect(spearman([1, 2, 3], [0.1 + 0.2, 0.3, 6])).toBeCloseTo(Math.sqrt(3) / 2, 12);
});

test.each([cohenKappa, matthews, pearson, spearman])("%o is undefined without items or variance", (statistic) => {
  expect(statistic([], [])).toBeNull();
  expect(statistic([0.1, 0.1, 0.1], [0.1, 0.1, 0.1])).toBeNull();
});

test("a rater who never varies has a κ of 0 and no MCC, and a single rater has no κ", () => {
  expect([cohenKappa([3, 3, 3], [1, 2, 3]), matthews([3, 3, 3], [1, 2, 3])]).toEqual([0, null]);
  expect(fleissKappa([[1], [2]])).toBeNull();
});

test("the sign test is exact and two-sided, at any size", () => {
  expect(signTest(9, 1)).toBeCloseTo(22 / 1024, 12);
  expect(signTest(0, 5)).toBeCloseTo(2 / 32, 12);
  expect([signTest(4, 4), signTest(0, 0)]).toEqual([1, null]);
  // The normal approximation, with the correction for continuity, gives 0.04659.
  expect(signTest(5100, 4900)).toBeCloseTo(0.04659, 4);
});

test("the interval of a mean is about two standard errors to each side", () => {
  const segments = Array.from({ length: 400 }, (_, index) => ({ total: index % 2, weight: 1 }));
  const { score, resamples } = runThrough(resampledMean(segments, 7));
  const [low, high] = interval(resamples);
  expect(score).toBe(0.5);
  expect(low).toBeCloseTo(0.451, 2);
  expect(high).toBeCloseTo(0.549, 2);
  expect(runThrough(resampledMean([{ total: 0, weight: 0 }], 7)).score).toBeNaN();
});
