import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fitLabel, labelWidth } from "../../site/src/ui/charts/fit-label.ts";
import { fitRows, NARROW, WIDE } from "../../site/src/ui/charts/slope-frame.ts";
import { layOutSlopes } from "../../site/src/ui/charts/slope-layout.ts";

const ROWS = { top: 100, rowHeight: 20 };
const systemsOf = (...ranks) => ranks.map(([genericRank, termRank]) => ({ genericRank, termRank }));

// Few distinct scores, so that ties are common.
const boards = fc
  .array(fc.tuple(fc.nat(12), fc.nat(12)), { minLength: 2, maxLength: 60, size: "max" })
  .map((scores) =>
    systemsOf(...scores.map((own) => [0, 1].map((i) => 1 + scores.filter((other) => other[i] > own[i]).length))),
  );

describe("the slope chart's layout", () => {
  it("puts each system in the row of its rank", () => {
    const slopes = layOutSlopes(systemsOf([1, 3], [2, 1], [3, 2]), ROWS);
    expect(slopes.map(({ generic, term }) => [generic.pointY, term.pointY])).toEqual([
      [100, 140],
      [120, 100],
      [140, 120],
    ]);
  });

  it("gives tied systems one point, and labels around it in the other side's order", () => {
    const slopes = layOutSlopes(systemsOf([1, 1], [4, 2], [2, 2], [3, 2]), ROWS);
    expect(slopes.map(({ term }) => term)).toEqual([
      { labelY: 100, pointY: 100 },
      { labelY: 160, pointY: 140 },
      { labelY: 120, pointY: 140 },
      { labelY: 140, pointY: 140 },
    ]);
  });

  it("keeps labels a line of text apart, for 2 to 60 systems with any ties, wide and narrow", async () => {
    await fc.assert(
      fc.property(boards, fc.constantFrom(WIDE, NARROW), fc.constantFrom("generic", "term"), (systems, frame, side) => {
        const slopes = layOutSlopes(systems, fitRows(frame, systems.length));
        const ys = slopes.map((slope) => slope[side].labelY).sort((a, b) => a - b);
        expect(Math.min(...ys.slice(1).map((y, i) => y - ys[i]))).toBeGreaterThan(frame.fontSize * 1.5);
      }),
      { seed: 1 },
    );
  });

  it("crosses two lines exactly where the metrics order their systems in opposite ways", async () => {
    await fc.assert(
      fc.property(boards, (systems) => {
        const slopes = layOutSlopes(systems, ROWS);
        const opposed = (left, right) =>
          slopes.map((a) => slopes.map((b) => (left(a) - left(b)) * (right(a) - right(b)) < 0));
        expect(
          opposed(
            ({ generic }) => generic.pointY,
            ({ term }) => term.pointY,
          ),
        ).toEqual(
          opposed(
            ({ system }) => system.genericRank,
            ({ system }) => system.termRank,
          ),
        );
      }),
      { seed: 2, numRuns: 30 },
    );
  });
});

describe("a label", () => {
  it("stays whole where it fits", () => {
    expect(fitLabel("baseline", 8)).toBe("baseline");
  });

  it("keeps the endings that tell related systems apart", () => {
    expect(fitLabel("northern-lights-contrastive-1", 8)).toMatch(/^north.*….*-1$/);
    expect(fitLabel("northern-lights-contrastive-2", 8)).toMatch(/^north.*….*-2$/);
  });

  it("holds fewer wide characters than narrow ones", () => {
    const kept = (character) => fitLabel(character.repeat(100), 10).length;
    expect(kept("語")).toBeLessThan(kept("n"));
    expect(kept("n")).toBeLessThan(kept("i"));
  });

  it("never outgrows its room or splits a character", async () => {
    await fc.assert(
      fc.property(
        fc.string({ unit: "grapheme", maxLength: 100, size: "max" }),
        fc.integer({ min: 4, max: 15 }),
        (name, ems) => {
          const label = fitLabel(name, ems);
          expect(labelWidth(label)).toBeLessThan(ems + 1e-9);
          expect(label.isWellFormed()).toBe(true);
        },
      ),
      { seed: 3 },
    );
  });
});
