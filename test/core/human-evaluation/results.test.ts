import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { humanScores } from "../../../core/human-evaluation/human-scores.ts";
import { campaignResults } from "../../../core/human-evaluation/results.ts";
import { ratingsOf, scores, votes } from "./ratings.ts";

const RIGHT = { kind: "matched", tier: "exact", preferred: true, rendering: "bouée" };
const VARIANT = { ...RIGHT, preferred: false, rendering: "balise" };
const MISSED = { kind: "omitted" };

const metric = (id, values, more) => ({ id, name: id, higherIsBetter: true, canRank: true, scores: values, ...more });

function resultsOf(design, metrics = [], outcomeOf = () => RIGHT) {
  const ratings = ratingsOf(design);
  const outcomes = ratings.systems.map((_, system) =>
    ratings.segments.map(({ occurrences }, segment) => occurrences.map(() => outcomeOf(system, segment))),
  );
  const results = runThrough(campaignResults(ratings, { metrics, outcomes }));
  return Object.fromEntries(results.map((answered) => [answered.question, answered]));
}

const scoresIn = ({ systems }) => Object.fromEntries(systems.map(({ system, score }) => [system, score]));
const inEach = (length, itemsOf) => Array.from({ length }, (_, segment) => itemsOf(segment)).flat();

test("a shared output counts for each system, a segment once however many rated it, and no rating is no score", () => {
  const items = [
    { segment: 0, outputs: ["AB"], given: scores(5, 4, 3) },
    { segment: 1, outputs: ["A"], given: scores(1) },
    { segment: 1, outputs: ["C"] },
  ];
  const { overall } = resultsOf({ protocol: "scores", segments: 2, items });
  expect(overall.systems).toMatchObject([
    { system: "B", score: 4, interval: null, segments: 1 },
    { system: "A", score: 2.5, interval: [1, 4], segments: 2 },
    { system: "C", score: null, interval: null, segments: 0 },
  ]);
  expect(overall.pairs).toMatchObject([{ p: { value: null }, significant: false }]);
});

test("the finding names the metric with the raters' order, turned round, and never a diagnostic", () => {
  const items = inEach(12, (segment) =>
    [5, 3, 2].map((score, system) => ({ segment, outputs: ["ABC"[system]], given: scores(score - (segment % 2)) })),
  );
  const { overall } = resultsOf({ protocol: "scores", segments: 12, items }, [
    metric("backwards", [1, 2, 3]),
    metric("flat", [7, 7, 7]),
    metric("errors", [0, 25, 30], { higherIsBetter: false }),
    metric("diagnostic", [5, 3, 2], { canRank: false }),
  ]);
  expect(overall.finding.metric).toBe("errors");
  expect(overall.metrics.map(({ metric, kendall, agreed }) => [metric, kendall.value, agreed])).toEqual([
    ["diagnostic", 1, 3],
    ["errors", 1, 3],
    ["backwards", -1, 0],
    ["flat", null, 0],
  ]);
  expect(overall.metrics[3].pearson.reason).toMatch(/metric gives every system the same/);
  expect(overall.agreement.fleiss).toEqual({ value: null, reason: "No item was judged by more than one rater." });
});

test("no metric is named while the raters tell no systems apart", () => {
  const items = [5, 3, 2].map((score, system) => ({ segment: 0, outputs: ["ABC"[system]], given: scores(score) }));
  const { overall } = resultsOf({ protocol: "scores", segments: 1, items }, [metric("same", [5, 3, 2])]);
  expect(overall.finding.metric).toBeNull();
});

test("a segment is one contest, won by the majority, and identical outputs tie unasked", () => {
  const given = [...Array(6).fill(votes("a", "a", "b")), votes("a", "b", "equal"), []];
  const items = given.map((given, segment) => ({ kind: "comparison", segment, outputs: ["C", "AB"], given }));
  const { preference } = resultsOf({ protocol: "comparison", segments: 9, items });
  expect(preference.pairs).toMatchObject([
    { first: "C", second: "A", tally: { wins: 6, ties: 2, losses: 0, identical: 1 }, significant: true },
    { first: "C", second: "B", tally: { signTest: expect.closeTo(2 / 64, 12) } },
    { first: "A", second: "B", tally: { wins: 0, ties: 8, losses: 0, identical: 8, signTest: null }, p: { value: 1 } },
  ]);
  expect(scoresIn(preference)).toEqual({ C: 87.5, A: 31.25, B: 31.25 });
});

test("a segment whose terms could not be concealed is no tie", () => {
  const ratings = ratingsOf({
    protocol: "terms",
    segments: 2,
    items: [
      { kind: "comparison", segment: 0, outputs: ["A", "BC"], given: votes("a") },
      { kind: "terms", segment: 1, outputs: ["ABC"], given: [{ correct: [true] }] },
    ],
  });
  ratings.segments[1].uncompared = true;
  expect(runThrough(humanScores("preference", ratings))[0]).toMatchObject({ score: 100, segments: 1 });
});

test("the share of correct terms weighs each occurrence alike, and raters agree by occurrence", () => {
  const checks = (...lists) => lists.map((list) => ({ correct: list.map(Boolean) }));
  const items = [
    { kind: "terms", segment: 0, outputs: ["A"], given: checks([1, 1, 0], [1, 0, 0]) },
    { kind: "terms", segment: 1, outputs: ["AB"], given: checks([1], [1]) },
  ];
  const terms = (segment) => (segment ? ["tug"] : ["buoy", "tug", "lock"]);
  const { correct, preference } = resultsOf({ protocol: "terms", segments: 2, items, terms });
  expect(scoresIn(correct)).toEqual({ A: 62.5, B: 100, C: null });
  expect(correct.agreement.pairs).toMatchObject([{ first: "R1", second: "R2", shared: 4, cohen: { value: 0.5 } }]);
  expect(scoresIn(preference)).toEqual({ A: null, B: null, C: null });
});

test("CoTERM⁺ of each term is set against the mean rating of its segments", () => {
  const outcomes = [RIGHT, RIGHT, RIGHT, VARIANT, MISSED, MISSED];
  const items = [5, 5, 4, 2, 1, 1].map((score, segment) => ({ segment, outputs: ["A"], given: scores(score) }));
  const terms = (segment) => [["buoy", "tug", "lock"][segment >> 1]];
  const design = { protocol: "scores", segments: 6, items, terms };
  const { flexible, rigid } = resultsOf(design, [], (_, segment) => outcomes[segment]);
  // The ratings are 5, 3 and 1. Flexible CoTERM⁺ is 1, 1/2 and 0, and rigid is 1, 1/4 and 0.
  expect(flexible.terms[0]).toMatchObject({ rater: null, terms: 3, pearson: { value: 1 } });
  expect(rigid.terms[0].pearson.value).toBeCloseTo(2 / Math.sqrt((8 * 13) / 24), 12);
  expect(rigid.terms.map(({ rater }) => rater)).toEqual([null, "R1"]);
});
