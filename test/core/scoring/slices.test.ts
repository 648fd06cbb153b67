import { describe, expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { sourceOf } from "../../../core/base/test-set.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { outlineOf } from "../../../core/metrics/outline.ts";
import { slicesHeadline } from "../../../core/reports/slices.ts";
import { labelsOf, metricsBy, sliceResamples, sliceScores, slicesOf } from "../../../core/scoring/slices.ts";
import { readTestSet } from "../../../library/index.ts";
import { codes, file, langs, lines, problemsOf, whole } from "../formats/examples.ts";
import { due, measureAll, score, testSetOf } from "./fixtures.ts";

const labelsIn = ({ segments }) => segments.map(({ labels }) => labels);

describe("labels", () => {
  const line = (labels, term) => ({
    source: "valve",
    references: ["vanne"],
    terms: [due("valve", "vanne", term)],
    labels,
  });
  const read = (...all) => whole(lines(all.map((each) => JSON.stringify(each)))).testSet;

  test("load back from an export, stay out of the source, and leave no trace where there are none", () => {
    const testSet = read(
      line({ year: 2020, domain: " law ", empty: null }, { annotated: ["vanne"], labels: { seen: true } }),
      line({}, { labels: { seen: "" } }),
    );
    expect(labelsIn(testSet)[0]).toEqual({ domain: "law", year: "2020" });
    expect(testSet.segments[0].terms[0].labels).toEqual({ seen: "true" });
    expect(JSON.stringify(testSet.segments[1])).not.toContain("labels");
    expect(JSON.stringify(whole(writeTestSet(testSet)).testSet)).toBe(JSON.stringify(testSet));
    expect(JSON.stringify(sourceOf(testSet))).not.toMatch(/law|seen/);
  });

  const many = (length, item) => Array.from({ length }, (_, index) => item(index));

  test.each([
    ["an object of names and values", [line(["law"])]],
    ["a string, a number", [line({ domain: ["law"] })]],
    ["begin with a letter", [line(JSON.parse('{"__proto__": "x"}'))]],
    ["20 values", many(21, (index) => line({ topic: index }))],
    ["10 labels", many(11, (index) => line({ [`l${index}`]: "x" }))],
    ["60 characters", [line({ topic: "x".repeat(61) })]],
    ["both on segments and on occurrences", [line({ seen: "yes" }, { labels: { seen: "no" } })]],
    ['"annotated" form that is not among', [line(undefined, { annotated: ["clapet"] })]],
  ])("are refused, saying %s", (words, all) => {
    expect(problemsOf(() => read(...all))[0].message).toContain(words);
  });

  test("come from a file of documents, and too many domains are left out with a warning", () => {
    const withDocs = (docs) =>
      readTestSet({ langs, references: [file(lines(docs.map(() => "Un")))], docs: file(lines(docs)) });
    expect(labelsIn(withDocs(["news\ta", "b"]).testSet)).toEqual([{ domain: "news" }, undefined]);
    const { testSet, warnings } = withDocs(many(21, (index) => `d${index}\t${index}`));
    expect([labelsIn(testSet).filter(Boolean), codes(warnings)]).toEqual([[], ["label_left_out"]]);
  });

  test("come from the domain of a document in WMT XML", () => {
    const texts = '<src lang="en"><seg id="1">One</seg></src><ref lang="fr"><seg id="1">Un</seg></ref>';
    const xml = `<dataset><doc id="a" domain="speech">${texts}</doc><doc id="b">${texts}</doc></dataset>`;
    expect(labelsIn(whole(xml).testSet)).toEqual([{ domain: "speech" }, undefined]);
  });

  test("come from WMT26's domain, its seen sentences and its samples", () => {
    const segments = [
      { seen_as_sample: true, terms: [{ source: "valve", target: "vanne" }] },
      { terms: [{ source: "pump", target: "pompe" }] },
    ];
    const paragraphs = [{ source: "A valve. A pump.", reference: "Une vanne. Une pompe.", segments }];
    const samples = [{ source: "A valve.", target: "Une vanne.", terms: segments[0].terms }];
    const json = { track: 2, domain: "energy", documents: [{ document_id: "a", paragraphs }], samples };
    const [{ labels, terms }] = whole(JSON.stringify(json, null, 1)).testSet.segments;
    expect([labels, ...terms.map((term) => term.labels)]).toEqual([
      { domain: "energy" },
      { sentence: "seen", term: "in samples" },
      { sentence: "unseen", term: "not in samples" },
    ]);
  });
});

describe("slices", () => {
  const rows = Array.from({ length: 14 }, (_, index) => ({
    doc: `${index >> 1}`,
    terms: [due("valve", "vanne", { labels: { seen: index % 2 ? "yes" : "no" } }), due("pump", "pompe")],
    reference: `La vanne ${index} et la pompe.`,
    output: `La ${index % 3 ? "vanne" : "porte"} ${index} puis la ${index % 5 ? "pompe" : "roue"}.`,
  }));
  const plain = testSetOf(rows);
  const segments = plain.segments.map((segment, index) => ({
    ...segment,
    labels: { year: "2020", ...(index < 10 && { constructor: "law" }) },
  }));
  const outline = outlineOf({ ...plain, segments });
  const { scorer, measurements, scores } = measureAll({ ...plain, segments }, [rows.map(({ output }) => output)]);
  const [ofSegments, ofOccurrences] = labelsOf(outline);
  const metricsOf = (label) => metricsBy(label, Object.keys(scorer.signatures));

  test("come from the labels that divide the test set, which change no score", () => {
    expect(labelsOf(outline)).toEqual([
      { name: "constructor", on: "segments" },
      { name: "seen", on: "occurrences" },
    ]);
    expect(scores[0]).toEqual(score(rows).scores);
  });

  test("of segments score as a test set of those segments does, and have no interval if they are small", () => {
    const [law, rest] = slicesOf(outline, ofSegments);
    const metrics = metricsOf(ofSegments);
    expect([law.facts, rest.facts.value]).toEqual([{ value: "law", segments: 10, occurrences: 20 }, null]);
    expect(sliceScores(law, metrics, measurements[0])).toEqual(score(rows.slice(0, 10)).scores);
    const resampled = (slice) => Object.keys(runThrough(sliceResamples(slice, metrics.slice(0, 2), measurements[0])));
    expect([resampled(law), resampled(rest)]).toEqual([["bleu", "chrf"], []]);
  });

  test("of occurrences have the metrics of outcomes, within the scope", () => {
    const metrics = metricsOf(ofOccurrences);
    expect(metrics.filter(({ id }) => /bleu|chrf|^ter$|ter_m|^wo/.test(id))).toEqual([]);
    const found = slicesOf(outline, ofOccurrences, [0, 1, 2, 3, 4, 5, 6, 7]).map((slice) => [
      slice.facts.value,
      slice.facts.occurrences,
      sliceScores(slice, metrics, measurements[0]).term_accuracy,
    ]);
    expect(found).toEqual([
      ["no", 4, 50],
      ["yes", 4, 75],
      [null, 8, 75],
    ]);
  });
});

test("the headline says who leads where, and how far the slices lie apart", () => {
  const entry = (system, ...placings) => ({
    system,
    team: system,
    flagged: false,
    slices: placings.map(([score, rank, rankRange = null]) => ({ score, rank, rankRange })),
  });
  const board = {
    by: "domain",
    metric: "bleu",
    slices: [
      { value: "law", segments: 20 },
      { value: "news", segments: 10 },
      { value: "canary", segments: 1 },
    ],
    entries: [entry("a", [30, 1, [1, 2]], [40, 2], [100, 1]), entry("b", [20, 2, [1, 2]], [50, 1], [100, 1])],
  };
  expect(slicesHeadline(board)).toBe(
    "The lead on BLEU changes by domain: a is first in “law”; b in “news”. Mean BLEU runs from 25.00 in “law” to 45.00 in “news”. That leaves aside 1 slice of under 10 segments.",
  );
  expect(slicesHeadline(board, 0)).toContain(
    "a leads on BLEU with 30.00, but is not significantly ahead of 1 other system.",
  );
  expect(slicesHeadline(board, 1)).toContain("b leads on BLEU with 50.00, but the slice is too small to test that.");
});
