import { describe, expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { tokenize13a } from "../../../core/language/tokenizers.ts";
import { kendallTau } from "../../../core/statistics/ranks.ts";
import { ALPHA, interval, pValue } from "../../../core/statistics/significance.ts";
import { describeRealData, realJson } from "../../real-data.ts";
import { attacksOn, flagsOf, unflaggedAttacks } from "../flags/attacks.ts";
import { measureAll, score } from "./fixtures.ts";
import { tico19, wmt25 } from "./real-sets.ts";

const GENERIC = ["bleu", "chrf", "chrfpp"];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function pearson(...samples) {
  const [xs, ys] = samples.map((values) => values.map((value) => value - mean(values)));
  const dot = (as, bs) => mean(as.map((a, index) => a * bs[index]));
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}

function expectWithin(tolerance, scores, expected, ids = Object.keys(expected)) {
  for (const id of ids) expect(Math.abs(scores[id] - expected[id]), id).toBeLessThanOrEqual(tolerance);
}

const bananaScore = (testSet) =>
  measureAll(testSet, [testSet.segments.map(() => "banana")], { metrics: ["tc"] }).scores[0].tc;

describeRealData("awkward text", () => {
  const { corpus, segments } = realJson("expected/awkward-text.json");

  test("13a gives sacreBLEU's tokens", () => {
    expect(segments.map(({ output }) => tokenize13a(output))).toEqual(segments.map(({ tokens }) => tokens["13a"]));
  });

  test.each([
    ["first_reference", 1],
    ["both_references", 2],
  ])("BLEU, chrF and chrF++ equal sacreBLEU's with %s", (name, count) => {
    const rows = segments.map(({ output, references }) => ({ output, references: references.slice(0, count) }));
    expectWithin(1e-6, score(rows, { metrics: GENERIC }).scores, corpus[name], GENERIC);
  });
});

describeRealData("TICO-19", () => {
  const { testSet, fairseq } = tico19();
  const expected = realJson("expected/tico19.json");
  const { scorer, measurements, scores } = measureAll(testSet, [fairseq], { metrics: [...GENERIC, "term_accuracy"] });

  test("BLEU, chrF and chrF++ equal sacreBLEU's", () => {
    expectWithin(1e-6, scores[0], expected.fairseq, GENERIC);
  });

  test("term accuracy is within 0.7 of the figure published with Stanza's lemmas", () => {
    expectWithin(0.7, scores[0], { term_accuracy: 85.9 });
  });

  test("with exact matching, the output and the reference score within 0.3 of a second implementation", () => {
    const outputs = [fairseq, testSet.segments.map(({ references }) => references[0])];
    const metrics = Object.keys(expected.fairseq_exact_matching);
    const [output, reference] = measureAll(testSet, outputs, { matching: "exact", metrics }).scores;
    expectWithin(0.3, output, expected.fairseq_exact_matching);
    expectWithin(0.3, reference, expected.reference_exact_matching);
  });

  test("the main wrong rendering of “outbreak” is “éclosion”", () => {
    const outbreak = scorer.explain(measurements[0]).terms.find(({ source }) => source === "outbreak");
    expect(outbreak.wrong[0].text).toBe("éclosion");
  });

  test("“banana” on every line has a tc of 0", () => {
    expect(bananaScore(testSet)).toBe(0);
  });
});

describeRealData("WMT25 track 1", () => {
  describe.each([
    ["de", 52],
    ["es", 61],
  ])("into %s", (language, count) => {
    const { testSet, submissions } = wmt25(language);
    const outputs = submissions.map(({ lines }) => lines);
    const { scorer, measurements, scores } = measureAll(testSet, outputs, {
      metrics: [...GENERIC, "term_accuracy", "tc"],
    });
    // TranssionMT's three files are in Russian. Any two measures agree that they score 0, which flatters a correlation.
    const inLanguage = [...submissions.keys()].filter((index) => !submissions[index].name.startsWith("TranssionMT."));
    const ours = (id) => inLanguage.map((index) => scores[index][id]);
    const official = (name) => inLanguage.map((index) => 100 * submissions[index].official[name]);

    test(`BLEU and chrF++ equal the official figures, and chrF sacreBLEU's, for all ${count} submissions`, () => {
      const expected = realJson("expected/wmt25.json");
      expect(submissions).toHaveLength(count);
      for (const [index, { name, official }] of submissions.entries()) {
        expectWithin(1e-6, scores[index], {
          bleu: official.bleu4,
          chrfpp: official["chrf2++"],
          chrf: expected[name].chrf,
        });
      }
    });

    test("term accuracy is within 2.5 points of the official rate on average, with a τ of 0.95 or more", () => {
      const rates = official("proper_term_success_rate");
      expect(mean(ours("term_accuracy").map((value, index) => Math.abs(value - rates[index])))).toBeLessThanOrEqual(
        2.5,
      );
      expect(kendallTau(ours("term_accuracy"), rates)).toBeGreaterThanOrEqual(0.95);
    });

    test("tc correlates with the official consistency at 0.70 or more, and is 0 for “banana”", () => {
      expect(pearson(ours("tc"), official("consistency_frequent"))).toBeGreaterThanOrEqual(0.7);
      expect(bananaScore(testSet)).toBe(0);
    });

    test("no submission is flagged, but for the three that are in Russian", () => {
      const flagged = submissions.flatMap(({ name }, index) =>
        scorer.warnings(measurements[index]).map(({ code }) => `${name.split(".")[0]} ${code}`),
      );
      expect(flagged).toEqual(Array(3).fill(["TranssionMT not_a_translation", "TranssionMT wrong_language"]).flat());
    });

    test("of those that gain 5 points by pasting their missed terms anywhere, 90% are flagged", () => {
      const gaining = inLanguage.filter((index) => scores[index].term_accuracy <= 95);
      const cheats = gaining.map((index) =>
        attacksOn(testSet, outputs[index], measurements[index].outcomes, index)["missed terms anywhere"](),
      );
      const caught = flagsOf(testSet, cheats).filter((flags) => flags.includes("term_stuffing"));
      expect(gaining.length).toBeGreaterThan(40);
      expect(caught.length / gaining.length).toBeGreaterThanOrEqual(0.9);
    });

    test("the 11th system gets no rank by any of the attacks", () => {
      const proper = inLanguage.filter((index) => submissions[index].name.includes(".proper."));
      const index = proper.toSorted((a, b) => scores[b].term_accuracy - scores[a].term_accuracy)[10];
      expect(unflaggedAttacks(testSet, outputs[index])).toEqual([]);
    });
  });

  test.each(["bleu", "chrf"])("%s has sacreBLEU's intervals to 15%%, and its verdicts", (id) => {
    const { testSet, submissions } = wmt25("de");
    const expected = Object.entries(realJson("expected/significance.json")[id]);
    const outputs = expected.map(
      ([system]) => submissions.find(({ name }) => name === `${system}.ende.proper.jsonl`).lines,
    );
    const { scorer, measurements, scores } = measureAll(testSet, outputs, { metrics: [id] });
    const systems = measurements.map((each, index) => ({
      score: scores[index][id],
      resamples: runThrough(scorer.resamples(each))[id],
    }));
    for (const [index, [system, { ci95, p }]] of expected.entries()) {
      const [low, high] = interval(systems[index].resamples);
      expect(Math.abs((high - low) / 2 / ci95 - 1), system).toBeLessThanOrEqual(0.15);
      // The first system is the baseline, and has no p-value.
      expect(pValue(systems[index], systems[0]) < ALPHA, system).toBe((p ?? 1) < ALPHA);
    }
  });
});
