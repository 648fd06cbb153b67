import { describe, expect, it } from "vitest";
import { contrastsOf } from "../../../../core/reports/contrasts.ts";
import { metricLabel } from "../../../../core/reports/labels.ts";
import { describeGain, describeStandouts } from "../../../../site/src/features/comparisons/effect.ts";

/** Each system is `[score under noterm, score under proper]`, and is named by its place in the list. */
function contrast(scores, term = "term_accuracy") {
  const sign = term === "term_accuracy" ? 1 : -1;
  const systems = scores.map(([before, after], index) => {
    const gain = sign * (after - before);
    const gains = after === undefined ? {} : { [term]: { gain, p: 0.5, significant: Math.abs(gain) > 5 } };
    const results = [
      { condition: "proper", pending: [], scores: { [term]: after }, gains: {} },
      { condition: "noterm", pending: [], scores: { [term]: before }, gains },
    ];
    return {
      team: "team",
      system: `s${index}`,
      results: results.filter((result) => result.scores[term] !== undefined),
    };
  });
  return contrastsOf({ to: "proper", from: ["noterm"], generic: "chrfpp", term, systems }, metricLabel)[0];
}

const HELPED = [
  [40, 90],
  [50, 95],
  [30, 70],
  [35, 80],
];

describe("the effect's headline", () => {
  it("names a system that scores without the terms what the others score with them", () => {
    expect(describeStandouts(contrast([...HELPED, [95, 94]]))).toEqual({
      names: ["s4"],
      score: "95.00",
      others: "50.00 or less",
    });
  });

  it("names two such systems, and turns round where lower is better", () => {
    const errors = [...HELPED, [95, 94], [90, 91]].map((pair) => pair.map((score) => 100 - score));
    expect(describeStandouts(contrast(errors, "ter_m"))).toEqual({
      names: ["s4", "s5"],
      score: "10.00 or less",
      others: "50.00 or more",
    });
  });

  it.each([
    ["the best is merely ahead", [...HELPED, [60, 99]]],
    [
      "the terms help nobody",
      [
        [40, 41],
        [42, 41],
        [41, 42],
        [90, 90],
      ],
    ],
    [
      "there are two systems",
      [
        [10, 90],
        [80, 95],
      ],
    ],
  ])("names none where %s", (_, scores) => {
    expect(describeStandouts(contrast(scores))).toBeUndefined();
  });

  it("takes the median over the systems that have both conditions, and still lists the others", () => {
    const { summaries, rows } = contrast([
      [10, undefined],
      [50, 40],
      [50, 30],
      [undefined, 99],
    ]);
    expect(describeGain(summaries[0])).toBe("loses 15.00");
    expect(rows.map(({ name }) => name)).toEqual(["s3", "s1", "s2", "s0"]);
  });
});
