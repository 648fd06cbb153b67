import * as fc from "fast-check";
import { expect, test } from "vitest";
import { installedLanguages } from "../../../cli/serve/installation.ts";
import { attribute } from "../../../core/analysis/attribution.ts";
import { formsOf, indexVersion, numbersOf, termId } from "../../../core/analysis/corpus.ts";
import { excerpt, markSegments } from "../../../core/analysis/marked-segment.ts";
import { PooledTallies } from "../../../core/analysis/pooled-tallies.ts";
import { runThrough } from "../../../core/base/steps.ts";
import { foldedKey } from "../../../core/language/language.ts";
import { findMetric, METRICS } from "../../../core/metrics/registry.ts";
import { packOutcomes } from "../../../core/scoring/packed-outcomes.ts";
import { createScorer } from "../../../library/index.ts";
import { describeRealData } from "../../real-data.ts";
import { tico19 } from "../scoring/real-sets.ts";

const SETTINGS = { matching: "inflected", tokenizer: "13a" };
const FORMS = { valve: ["vanne", "soupape"], pump: ["pompe"], seal: ["joint"] };
const sentence = (word, index) => `Vérifiez bien la ${word} numéro ${index} avant le départ.`;

function prepare(testSet, outputs, options) {
  const scorer = createScorer(testSet, SETTINGS, options);
  const corpus = { ...runThrough(indexVersion(testSet, SETTINGS)), languages: installedLanguages(testSet.langs) };
  return { scorer, corpus, measurements: runThrough(scorer.measure(outputs)) };
}

const TERMS = ["valve", "pump", "valve", "seal", "valve", "pump", "seal", "valve"];
const testSet = {
  langs: { source: "en", target: "fr" },
  conditions: [],
  segments: TERMS.map((source, index) => ({
    id: `${index}`,
    doc: `d${index % 3}`,
    source: `Check the ${source} number ${index} before leaving.`,
    references: [sentence(FORMS[source].at(-1), index)],
    terms: [{ source, targets: FORMS[source] }],
  })),
};
const words = fc.array(fc.constantFrom("vanne", "soupape", "soupapes", "pompe", "joint", "chose", ""), {
  minLength: 8,
  maxLength: 8,
});
const sum = (units) => units.reduce((total, { contribution }) => total + contribution, 0);

test("for a mean, the terms and the segments each add up to the difference, in any subset", async () => {
  const means = [
    "term_accuracy",
    "coterm_flexible",
    "coterm_rigid",
    "coterm_flexible_doc",
    "coterm_rigid_doc",
    "tc",
    "coterm_negative",
  ];
  await fc.assert(
    fc.property(words, words, fc.subarray([...TERMS.keys()], { minLength: 1 }), (a, b, segments) => {
      const { scorer, corpus, measurements } = prepare(testSet, [a.map(sentence), b.map(sentence)], { metrics: means });
      const [first, second] = measurements.map((measurement) => scorer.scores(measurement, segments));
      for (const id of means) {
        const parts = runThrough(attribute(corpus, findMetric(id), measurements, segments));
        expect(sum(parts.terms), id).toBeCloseTo(first[id] - second[id], 8);
        expect(sum(parts.segments), id).toBeCloseTo(first[id] - second[id], 8);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("on every metric, the one segment in which two outputs differ carries the whole difference", () => {
  const right = testSet.segments.map(({ references }) => references[0]);
  const { scorer, corpus, measurements } = prepare(testSet, [right, right.with(3, sentence("chose", 3))]);
  const [first, second] = measurements.map((measurement) => scorer.scores(measurement));
  for (const metric of METRICS.filter(({ id }) => id in first && id in second)) {
    const { segments } = runThrough(attribute(corpus, metric, measurements, [...TERMS.keys()]));
    expect(sum(segments.filter(({ unit }) => unit === 3)), metric.id).toBeCloseTo(
      first[metric.id] - second[metric.id],
      8,
    );
    expect(sum(segments.filter(({ unit }) => unit !== 3)), metric.id).toBeCloseTo(0, 8);
  }
});

test("under the forbidden rate, terms are weighed by their forbidden forms, even one that only forbids", () => {
  const rules = { valve: { forbidden: ["robinet"] }, seal: { targets: [], forbidden: ["phoque"] } };
  const segments = testSet.segments.map((segment, index) => ({
    ...segment,
    terms: [{ ...segment.terms[0], ...rules[TERMS[index]] }],
  }));
  const right = segments.map(({ references }) => references[0]);
  const wrong = ["robinet", "chose", "chose", "phoque"].map(sentence).concat(right.slice(4));
  const { corpus, measurements } = prepare({ ...testSet, segments }, [wrong, right], { metrics: ["forbidden_rate"] });
  const parts = runThrough(attribute(corpus, findMetric("forbidden_rate"), measurements, [...TERMS.keys()]));
  expect(parts.termMetric).toBe("forbidden_rate");
  expect(parts.terms.map(({ unit, contribution }) => [unit.source, contribution])).toEqual([
    ["valve", expect.closeTo(100 / 6)],
    ["seal", expect.closeTo(100 / 6)],
  ]);
});

test("the preferred form is the one that the references use, though it is listed second", () => {
  const { corpus } = prepare(testSet, []);
  expect(runThrough(formsOf(corpus, corpus.terms.get("valve")))).toEqual([
    { text: "soupape", preferred: true, occurrences: 4 },
    { text: "vanne", preferred: false, occurrences: 4 },
  ]);
});

test("two terms share an id only if they are one term, and an id is one short step of a path", async () => {
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(..."aA2f_-./ %~?利率ー"), maxLength: 5 }),
    fc.string({ unit: "binary", maxLength: 300, size: "max" }),
  );
  await fc.assert(
    fc.property(text, text, (a, b) => {
      const id = termId(a, "en");
      expect(id === termId(b, "en")).toBe(foldedKey(a, "en") === foldedKey(b, "en"));
      expect(new URL(`https://host.test/terms/${id}`).pathname).toBe(`/terms/${encodeURIComponent(id)}`);
      expect([...id].length).toBeLessThan(90);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(["Heat pump", "I/O", "..", "利率"].map((term) => termId(term, "en"))).toEqual([
    "heat-pump",
    "i-_2f-o",
    "_2e-_2e",
    "利率",
  ]);
});

test("a full pool forgets its rarest wrong renderings, says so, and keeps exact outcomes", () => {
  const pool = new PooledTallies([[0]], 3);
  const add = (text) => runThrough(pool.add(packOutcomes([[{ kind: "wrong", text, rendering: text, span: [0, 1] }]])));
  for (const text of ["usual", "usual", "a", "b"]) add(text);
  expect(pool.exact).toBe(true);
  for (const text of ["c", "usual"]) add(text);
  expect(pool.exact).toBe(false);
  const [tally] = pool.finish();
  expect(tally.counts.wrong).toBe(6);
  expect(tally.renderings()).toMatchObject([{ text: "usual", count: 3, systems: 3 }]);
});

test("an excerpt of a long text keeps its mark on the term, and splits no character", () => {
  const padded = (word) => `${"𠮷".repeat(400)}${word}${"𠮷".repeat(400)}`;
  const long = {
    ...testSet,
    segments: [{ ...testSet.segments[1], source: padded(" pump "), references: [padded(" pompe ")] }],
  };
  const lines = [padded(" pompes ")];
  const { corpus, measurements } = prepare(long, [lines], { metrics: ["term_accuracy"] });
  const { source, references, outputs } = excerpt(
    runThrough(markSegments(corpus, [0], [{ lines, ...measurements[0] }]))[0],
    0,
  );
  const texts = [source, ...references, ...outputs];
  expect(texts.map(({ text, marks }) => text.slice(...marks[0].span))).toEqual(["pump", "pompe", "pompes"]);
  expect(texts.every(({ text }) => text.length < 340 && text.isWellFormed())).toBe(true);
});

describeRealData("TICO-19", () => {
  test("the pooled main wrong rendering of “outbreak” is “éclosion”", () => {
    const { testSet, fairseq } = tico19();
    const { corpus, measurements } = prepare(testSet, [fairseq], { metrics: ["term_accuracy"] });
    const pool = new PooledTallies([numbersOf(corpus, corpus.terms.get("outbreak").places)]);
    runThrough(pool.add(packOutcomes(measurements[0].outcomes)));
    expect(
      pool
        .finish()[0]
        .renderings()
        .find(({ outcome }) => outcome === "wrong").text,
    ).toBe("éclosion");
  });
});
