import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { metricLabel } from "../../../core/reports/labels.ts";
import { layOutAxis } from "../../../site/src/ui/charts/axis.ts";
import { SIZES } from "../../../site/src/ui/charts/chart.ts";
import { fitLabel, labelWidth, wrapLabel } from "../../../site/src/ui/charts/fit-label.ts";
import { drawGains } from "../../../site/src/ui/charts/gain-drawing.ts";
import { drawScatter } from "../../../site/src/ui/charts/scatter-drawing.ts";
import { drawSlopes, fitRows, layOutSlopes, NARROW, WIDE } from "../../../site/src/ui/charts/slope-drawing.ts";

const everyShape = (shapes) => shapes.flatMap((shape) => (shape.tag ? [shape, ...everyShape(shape.children)] : []));

function labelsOf({ shapes }, size) {
  const texts = everyShape(shapes).filter(({ tag }) => tag === "text");
  return texts.map(({ attributes, children: [content] }) => {
    const fontSize = attributes["font-size"] ?? SIZES[size].fontSize;
    const width = labelWidth(content) * fontSize;
    const left = attributes.x - width * ({ middle: 0.5, end: 1 }[attributes["text-anchor"]] ?? 0);
    return {
      content,
      left,
      right: left + width,
      top: attributes.y - fontSize / 2,
      bottom: attributes.y + fontSize / 2,
    };
  });
}

function expectLegible(drawing, size) {
  const labels = labelsOf(drawing, size);
  const inFrame = (a) =>
    a.left >= -0.01 && a.top >= 0 && a.right <= SIZES[size].width + 0.01 && a.bottom <= drawing.height;
  const overlap = (a, b) =>
    a !== b && a.left < b.right - 0.01 && b.left < a.right - 0.01 && a.top < b.bottom && b.top < a.bottom;
  expect(labels.filter((a) => !inFrame(a) || labels.some((b) => overlap(a, b)))).toEqual([]);
  expect(JSON.stringify(drawing)).not.toMatch(/NaN|null|Infinity/);
}

const name = fc.oneof(
  fc.stringMatching(/^[\w-]{2,14}$/),
  fc.constantFrom("W".repeat(100), "語".repeat(40), "نظام الترجمة الآلية العصبية"),
);
// A crowd, ties within it, and now and then an outlier.
const score = fc.oneof(
  { weight: 8, arbitrary: fc.integer({ min: 5500, max: 7500 }).map((value) => value / 100) },
  { weight: 4, arbitrary: fc.constantFrom(60, 61, 70) },
  { weight: 1, arbitrary: fc.constantFrom(0, 1.6, 100, -40) },
);
const systems = fc.array(fc.record({ name, a: score, b: score, spread: fc.nat(3) }), {
  minLength: 2,
  maxLength: 60,
  size: "max",
});
const size = fc.constantFrom("wide", "narrow");
const metrics = fc.record({
  generic: fc.constantFrom("chrfpp", "ter").map(metricLabel),
  term: fc.constantFrom("term_accuracy", "coterm_negative", "coterm_integrated_flexible_doc").map(metricLabel),
});
const USUAL = { generic: metricLabel("chrfpp"), term: metricLabel("term_accuracy") };

const scattered = (all) =>
  all.map(({ name, a, b, spread }) => ({
    name,
    genericScore: a,
    termScore: b,
    genericInterval: spread ? [a - spread, a + spread] : null,
    termInterval: [b - spread, b + spread],
    genericRank: 1 + all.filter((other) => other.a > a).length,
    termRank: 1 + all.filter((other) => other.b > b).length,
    unbeaten: !all.some((other) => other.a > a && other.b > b),
  }));

const gained = (all, { generic, term }) => ({
  from: all[0].name,
  to: "proper",
  metrics: [term, generic],
  rows: all.map(({ name, a, b, spread }) => ({
    name,
    featured: spread === 3,
    moves: Array(2).fill(spread ? { before: a, after: b, gain: b - a, significant: spread > 1 } : { after: b }),
  })),
});

it.each([
  ["the slope chart", drawSlopes],
  ["the scatter plot", drawScatter],
])("%s of a crowd keeps the labels of its few named systems apart, and stays low", async (_, draw) => {
  const property = fc.property(systems, size, (some, size) => {
    const crowd = Array.from({ length: 150 }, (_, i) => ({
      name: "crowd",
      a: 55 + (i % 19),
      b: 55 + i / 9,
      spread: 1,
    }));
    const all = scattered([...some.slice(0, 20), ...crowd]).map((each) => ({
      ...each,
      inCrowd: each.name === "crowd",
    }));
    const drawing = draw(all, USUAL, size);
    expectLegible(drawing, size);
    expect(labelsOf(drawing, size).filter(({ content }) => content === "crowd")).toEqual([]);
    expect(drawing.height).toBeLessThan(1100);
  });
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});

describe.each([
  ["the slope chart", (all, chosen, size) => drawSlopes(scattered(all), chosen, size)],
  ["the scatter plot", (all, chosen, size) => drawScatter(scattered(all), chosen, size)],
  ["the chart of gains", (all, chosen, size) => drawGains(gained(all, chosen), size)],
])("%s", (_, draw) => {
  it("keeps its labels apart and in the frame, for 2 to 60 systems with ties, outliers and long names", async () => {
    await fc.assert(
      fc.property(systems, metrics, size, (all, chosen, size) => expectLegible(draw(all, chosen, size), size)),
      { seed: 1, numRuns: 60, endOnFailure: true },
    );
  });

  it("can draw systems that all tie", () => {
    expectLegible(draw(Array(3).fill({ name: "same", a: 100, b: 100, spread: 0 }), USUAL, "narrow"), "narrow");
  });
});

describe("the scatter plot", () => {
  const crowd = (length) =>
    scattered(
      Array.from({ length }, (_, i) => ({
        name: `system-${i}`,
        a: 50 + ((i * 7) % 23),
        b: 60 + ((i * 11) % 31),
        spread: 2,
      })),
    );
  const contents = (length, size) =>
    labelsOf(drawScatter(crowd(length), USUAL, size), size).map(({ content }) => content);

  it.each(["wide", "narrow"])("names each of 60 systems when %s, at its point or in a key", (size) => {
    expect(contents(60, size).filter((content) => content.startsWith("system-"))).toHaveLength(60);
  });

  it("says how many systems it had no room to label", () => {
    const all = contents(200, "wide");
    const named = all.filter((content) => content.startsWith("system-")).length;
    expect(all).toContain(`No room to label ${200 - named} other systems.`);
  });
});

describe("an axis", () => {
  const axisOf = (...scores) =>
    layOutAxis(
      scores.map((score) => [score, score]),
      [0, 500],
      () => 20,
    );

  it("is broken for an outlier, which keeps a place and a tick while the rest get most of the room", () => {
    const { at, breaks, ticks } = axisOf(1.6, 60, 61, 64, 68, 72);
    expect(breaks).toHaveLength(1);
    expect(at(1.6)).toBeGreaterThan(0);
    expect(at(72) - at(60)).toBeGreaterThan(400);
    expect(ticks).toContainEqual({ at: at(1.6), label: "1.6" });
  });

  it("is broken for an outlier among three systems", () => {
    expect([axisOf(1.6, 60, 62).breaks.length, axisOf(55, 60, 62).breaks.length]).toEqual([1, 0]);
  });

  it("is whole for two systems, and for two groups of like size", () => {
    expect([axisOf(1, 90).breaks, axisOf(1, 2, 3, 88, 89, 90).breaks]).toEqual([[], []]);
  });

  it("holds every span uncut and to one scale, and has a tick between any two breaks", async () => {
    await fc.assert(
      fc.property(systems, (all) => {
        const spans = all.map(({ a, spread }) => [a, a + spread + 1]);
        const { at, breaks, ticks } = layOutAxis(spans, [0, 500], () => 20);
        const units = spans.map(([low, high]) => (at(high) - at(low)) / (high - low));
        expect(Math.max(...units)).toBeCloseTo(Math.min(...units));
        expect(spans.flat().filter((value) => at(value) < 0 || at(value) > 500)).toEqual([]);
        expect(new Set(ticks.map((tick) => breaks.filter((cut) => cut < tick.at).length)).size).toBe(breaks.length + 1);
      }),
      { seed: 2 },
    );
  });
});

it("a caption is wrapped to its width and loses nothing", async () => {
  await fc.assert(
    fc.property(fc.array(name), (words) => {
      const lines = wrapLabel(words.join(" "), 20);
      expect(Math.max(...lines.map(labelWidth))).toBeLessThan(20.001);
      expect(lines.join("").replaceAll(" ", "")).toBe(words.join("").replaceAll(" ", ""));
    }),
    { seed: 3, numRuns: 30 },
  );
});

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
