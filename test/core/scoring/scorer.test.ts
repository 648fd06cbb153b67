import { describe, expect, test } from "vitest";
import { installedLanguages } from "../../../cli/serve/installation.ts";
import { Refusal } from "../../../core/base/refusal.ts";
import { runThrough } from "../../../core/base/steps.ts";
import { outlineOf } from "../../../core/metrics/outline.ts";
import { findMetric, METRICS } from "../../../core/metrics/registry.ts";
import { decodeMeasurement, encodeMeasurement } from "../../../core/scoring/measurement.ts";
import { createStreamingScorer } from "../../../core/scoring/scorer.ts";
import { createScorer } from "../../../library/index.ts";
import { due, inDoubles, measureAll, score, testSetOf } from "./fixtures.ts";

const settings = { matching: "inflected", tokenizer: "13a" };
const valve = (doc, word) => ({
  doc,
  terms: [due("valve", "vanne|clapet")],
  reference: "Fermez la vanne avant chaque départ.",
  output: `Fermez la ${word} avant chaque départ.`,
});
const rows = [
  ...["vannes", "soupapes", "soupape", "Soupape", "soupape"].map((word) => valve("a", word)),
  ...["clapet", "vanne", "", "porte"].map((word) => valve("b", word)),
  { doc: "b", terms: [due("__proto__", "pompe")], reference: "La pompe tourne.", output: "Rien" },
  { doc: "b", reference: "Le bassin est plein ce matin.", output: "Le bassin est rempli ce matin." },
];
const testSet = testSetOf(rows);
const lines = rows.map(({ output }) => output);
const { scorer, measurement, scores } = score(rows);

describe("metrics and signatures", () => {
  test("every metric has an id of its own, and is scored and signed in display order", () => {
    const ids = METRICS.map(({ id }) => id);
    const all = score([
      ...rows,
      { terms: [due("pipe", "tuyau", { forbidden: ["tube"], annotated: ["tuyau"] })], reference: "tuyau", output: "" },
    ]);
    expect([Object.keys(all.scores), Object.keys(all.scorer.signatures), all.scorer.absent]).toEqual([ids, ids, {}]);
    expect([findMetric("chrfpp").name, findMetric("constructor")]).toEqual(["chrF++", undefined]);
  });

  test("a signature names the settings that change its score", () => {
    expect(scorer.signatures).toMatchObject({
      bleu: "nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:termboard-1",
      chrfpp: "nrefs:1|case:mixed|eff:yes|nc:6|nw:2|space:no|version:termboard-1",
      coterm_rigid_doc: "nrefs:1|langs:en-fr|match:inflected|stem:dictionary-2|matcher:3|ndocs:2|version:termboard-1",
    });
    const swahili = createScorer(testSetOf(rows, "en-sw"), { ...settings, matching: "exact" });
    expect(swahili.signatures.term_accuracy).toContain("match:exact|stem:none");
  });

  test("without annotations, every term metric is absent with the reason", () => {
    const plain = score(rows.slice(-1));
    expect(Object.keys(plain.scores)).toEqual(["bleu", "chrf", "chrfpp", "ter"]);
    expect(Object.keys(plain.scorer.signatures)).toEqual(Object.keys(plain.scores));
    expect(plain.scorer.absent.term_accuracy).toBe("The test set has no term annotations.");
  });

  test.each(METRICS.map(({ id }) => id))("%s scores the same when asked for alone", (id) => {
    expect(score(rows, { metrics: [id] }).scores).toEqual({ [id]: scores[id] });
  });

  test("an unknown metric is refused, with the known ones", () => {
    const create = () => createScorer(testSet, settings, { metrics: ["blue"] });
    expect(create).toThrow(Refusal);
    expect(create).toThrow(/no metric "blue".*bleu, chrf/);
  });
});

describe("measuring", () => {
  test("an output of the wrong length is never scored", () => {
    expect(() => runThrough(scorer.measure([lines.slice(1)]))).toThrow("10 segments, and its test set 11");
  });

  test("outputs measured together get what each gets alone", () => {
    const { measurements } = measureAll(testSet, [lines.toReversed(), lines]);
    expect(measurements[1]).toEqual(measurement);
  });

  test("runs pause often, and may be interleaved", () => {
    const many = Array(50).fill(rows).flat();
    const outputs = [many.map(({ output }) => output), many.map(({ reference }) => reference)];
    const shared = createScorer(testSetOf(many), settings);
    const runs = outputs.map((output) => shared.measure([output]));
    const results = [];
    let pauses = 0;
    while (!results[0] || !results[1]) {
      for (const [index, run] of runs.entries()) results[index] ??= run.next().value?.[0];
      pauses++;
    }
    expect(pauses).toBeGreaterThan(20);
    expect(results).toEqual(measureAll(testSetOf(many), outputs).measurements);
  });

  test("a stored measurement gives a new scorer the same scores", () => {
    const stored = Buffer.concat([Buffer.from("odd"), ...encodeMeasurement(measurement)]).subarray(3);
    expect(decodeMeasurement(stored)).toEqual(inDoubles(measurement));
    expect(createScorer(testSet, settings).scores(decodeMeasurement(stored))).toEqual(scores);
  });

  test("segments that are streamed give the measurement of a whole test set, and nothing is changed", () => {
    const before = structuredClone(testSet);
    const lines = Object.freeze(testSet.segments.map(({ references }, index) => references[0].slice(index % 3)));
    const whole = createScorer(testSet, settings);
    const [expected] = runThrough(whole.measure([lines]));
    const languages = installedLanguages(testSet.langs);
    const streaming = createStreamingScorer({ outline: outlineOf(testSet), languages, settings });
    const measurer = streaming.startMeasuring(1);
    expect(() => runThrough(measurer.finish())).toThrow("segments were measured");
    for (const [index, segment] of testSet.segments.entries()) runThrough(measurer.add(segment, [lines[index]]));
    expect(runThrough(measurer.finish())).toEqual([expected]);
    expect(streaming.scores(expected)).toEqual(whole.scores(expected));
    expect(runThrough(streaming.resamples(expected))).toEqual(runThrough(whole.resamples(expected)));
    expect(testSet).toEqual(before);
  });

  test("a truncated measurement is an error, not a lower score", () => {
    expect(() => decodeMeasurement(Buffer.concat([...encodeMeasurement(measurement)]).subarray(0, -8))).toThrow(
      "stored measurement",
    );
  });
});

describe("subsets", () => {
  test("a subset scores as a test set of those segments does, in whatever order they are named", () => {
    // The subset cuts the documents, so it has no score on joined ones.
    const { chrfpp_doc, ...expected } = score([1, 5, 6, 10].map((index) => rows[index])).scores;
    expect(scorer.scores(measurement, [10, 6, 1, 5])).toEqual(expected);
  });

  test("a metric with nothing to score in a subset is left out", () => {
    expect(scorer.scores(measurement, [10])).toEqual(score([rows[10]]).scores);
    expect(scorer.scores(measurement, [])).toEqual({});
  });
});

describe("explaining", () => {
  test("each term lists its right and wrong renderings, and the share of misses located", () => {
    expect(scorer.explain(measurement)).toEqual({
      misses: 7,
      locatedShare: 500 / 7,
      terms: [
        {
          source: "valve",
          occurrences: 9,
          right: [
            { text: "vanne", count: 2 },
            { text: "clapet", count: 1 },
          ],
          wrong: [
            { text: "soupape", count: 4 },
            { text: "porte", count: 1 },
          ],
          omitted: 1,
          unknown: 0,
        },
        { source: "__proto__", occurrences: 1, right: [], wrong: [], omitted: 0, unknown: 1 },
      ],
    });
  });

  test("there is nothing to explain when no term metric was measured", () => {
    const generic = score(rows, { metrics: ["bleu"] });
    expect(generic.scorer.explain(generic.measurement)).toEqual({ terms: [], misses: 0 });
  });
});
