import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { kendallTau, reversals, standings, unbeaten } from "../../../core/statistics/ranks.ts";
import { interval, pValue } from "../../../core/statistics/significance.ts";
import { describeRealData, realJson } from "../../real-data.ts";

const ordering = (merits, gap) => ({ merits, differ: (a, b) => Math.abs(merits[a] - merits[b]) >= gap });
const resampled = (score, at) => ({ score, resamples: Float32Array.from({ length: 1000 }, (_, index) => at(index)) });

describe("standings", () => {
  test("equal scores share a rank, also where they differ by rounding alone", () => {
    expect(standings(ordering([0.1 + 0.2, 5, 0.3, 0], 99)).map(({ rank }) => rank)).toEqual([2, 1, 2, 4]);
  });

  test("a range leaves out the places of the systems that differ significantly", () => {
    expect(standings(ordering([10, 9, 8, 1], 2)).map(({ range }) => range.join("–"))).toEqual([
      "1–2",
      "1–3",
      "2–3",
      "4–4",
    ]);
  });

  test("a range always holds its rank", async () => {
    const property = fc.property(fc.array(fc.nat(9)), fc.nat(5), (merits, gap) => {
      for (const { rank, range } of standings(ordering(merits, gap)))
        expect(range[0] <= rank && rank <= range[1]).toBe(true);
    });
    await fc.assert(property, { seed: 1 });
  });
});

test("a reversal needs opposite orders, and is significant only when both differences are", () => {
  expect(reversals(ordering([9, 5, 4, 4], 2), ordering([1, 2, 8, 0], 2))).toEqual([
    { firstWinner: 0, secondWinner: 1, significant: false },
    { firstWinner: 0, secondWinner: 2, significant: true },
    { firstWinner: 1, secondWinner: 2, significant: false },
  ]);
});

test("a system is beaten only by one that is better on both metrics", () => {
  expect(unbeaten([9, 1, 5, 4, 9], [1, 9, 5, 4, 0])).toEqual([true, true, true, false, true]);
});

test.each([
  [[1, 2, 3], [4, 5, 6], 1],
  [[1, 2, 3], [6, 5, 4], -1],
  [[1, 2, 2, 3], [1, 3, 2, 2], 0.4],
  [[1, 2], [7, 7], null],
  [[1], [1], null],
])("τ-b of %j and %j is %s", (first, second, tau) => expect(kendallTau(first, second)).toBe(tau));

test("an interval leaves out 25 of 1,000 resamples at each end", () => {
  expect(interval(resampled(0, (index) => 999 - index).resamples)).toEqual([25, 974]);
});

test("a p-value counts the centred gaps that reach the real one, and is 1 for identical systems", () => {
  const flat = resampled(0, () => 0);
  // The gaps have a mean of 1, and a tenth of them lie 9 above it.
  expect(
    pValue(
      resampled(1, (index) => (index % 10 ? 0 : 10)),
      flat,
    ),
  ).toBe(101 / 1001);
  expect(
    pValue(
      resampled(1, () => 1),
      flat,
    ),
  ).toBe(1 / 1001);
  expect(pValue(resampled(3, Math.sqrt), resampled(3, Math.sqrt))).toBe(1);
});

describeRealData("SciPy's figures", () => {
  test("τ-b agrees on ratings with many ties", () => {
    const { raters, a_with_b } = realJson("expected/agreement.json");
    expect(kendallTau(raters.a, raters.b)).toBeCloseTo(a_with_b.kendall_tau_b, 12);
  });
});
