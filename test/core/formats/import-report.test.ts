import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { describeTestSet, notScoredTerms } from "../../../core/formats/import-report.ts";
import { readTestSet } from "../../../library/index.ts";
import { matchersOf } from "../languages.ts";
import { due, testSetOf } from "../scoring/fixtures.ts";
import { LISTS, ROWS, table, withTermsFile } from "./terms/examples.ts";

const NONE = { total: 0, occurrences: 0, items: [] };
const describe = (read, matching = "inflected") =>
  runThrough(describeTestSet(read, matchersOf(read.testSet.langs, matching)));
const readOf = (rows, langs) => ({
  testSet: testSetOf(rows, langs),
  format: "jsonl",
  warnings: [],
  findings: { dropped: [], neverFound: [] },
});

test("it counts a test set, and tells what a glossary did not annotate", () => {
  const glossary = table([["valve", "vanne"], ...ROWS.slice(1), ["hose", "tuyau"]]);
  expect(describe(withTermsFile(glossary))).toEqual({
    langs: "en-fr",
    format: "text",
    conditions: ["default"],
    segments: 3,
    documents: 1,
    references: 1,
    terms: 3,
    occurrences: 3,
    hasStemmer: { source: true, target: true },
    wordForms: { source: "rules", target: "dictionary" },
    droppedTerms: {
      total: 1,
      occurrences: 1,
      items: [{ source: "valve", targets: ["vanne"], occurrences: 1, segments: [{ doc: "all", id: "3" }] }],
    },
    skippedTerms: NONE,
    unattestedTerms: NONE,
    neverFound: { total: 1, items: ["hose"] },
    warnings: [],
  });
});

test("annotations that the references lack are counted as occurrences, and reported", () => {
  expect(describe(withTermsFile(LISTS.WMT23))).toMatchObject({
    occurrences: 3,
    droppedTerms: NONE,
    unattestedTerms: { total: 1, items: [{ source: "valves", targets: ["soupape"] }] },
  });
});

test("what the references lack depends on the matching", () => {
  const read = readOf([{ reference: "les vannes", terms: [due("valve", "vanne")] }]);
  expect(["inflected", "exact"].map((matching) => describe(read, matching).unattestedTerms.total)).toEqual([0, 1]);
});

test("long lists keep their totals, and begin with the most frequent term", () => {
  const rows = Array.from({ length: 250 }, (_, index) => ({
    terms: [due(`part ${index}`, "pièce"), due(index % 2 ? "Nut" : "nut", "écrou")],
  }));
  const { terms, unattestedTerms } = describe(readOf(rows));
  expect([terms, unattestedTerms.total, unattestedTerms.occurrences, unattestedTerms.items.length]).toEqual([
    251, 251, 500, 200,
  ]);
  expect(unattestedTerms.items[0]).toMatchObject({ source: "nut", occurrences: 250, segments: { length: 5 } });
});

test("it tells which language has no stemmer", () => {
  expect(describe(readOf([{}], "en-sw")).hasStemmer).toEqual({ source: true, target: false });
});

function withGlossary(segments, rows) {
  const file = (lines) => ({ name: "file", bytes: new TextEncoder().encode(lines.join("\n")) });
  const testset = file(segments.map((each, index) => JSON.stringify({ id: String(index + 1), ...each })));
  return readTestSet({ langs: { source: "en", target: "fr" }, testset, terms: file(["en,fr", ...rows]) });
}

test("every entry that stands in the source is scored, or is listed with a reason", () => {
  const read = withGlossary(
    [
      { source: "The oil seal and the oil seals.", references: ["Le joint spi et les joints spi."] },
      {
        source: "The brake drum.",
        references: ["Le tambour de frein."],
        terms: [due("brake drum", "tambour de frein")],
      },
      {
        source: "The pump and the nut.",
        references: ["La pompe."],
        terms: [due("pump", "pompe"), due("nut", "écrou")],
      },
      { source: "The valve.", references: ["Le robinet."] },
      { source: "The hose.", scored: false },
    ],
    [
      "oil seal,joint spi",
      "seal,joint",
      "drum,fût",
      "pump,pompe",
      "nut,boulon",
      "valve,vanne",
      "hose,tuyau",
      "cog,dent",
    ],
  );
  const listed = runThrough(notScoredTerms(read));
  expect(listed.map((term) => [term.source, term.reason, term.hiddenBy, term.occurrences, term.segments])).toEqual([
    ["valve", "not_in_references", [], 1, [{ doc: "all", id: "4" }]],
    ["seal", "nested", ["oil seal"], 2, [{ doc: "all", id: "1" }]],
    ["drum", "annotated", ["brake drum"], 1, [{ doc: "all", id: "2" }]],
    ["nut", "annotated", ["nut"], 1, [{ doc: "all", id: "3" }]],
    ["hose", "unscored_segment", [], 1, [{ doc: "all", id: "5" }]],
  ]);
  expect(describe(read)).toMatchObject({
    droppedTerms: { total: 1 },
    skippedTerms: { total: 4, occurrences: 5, items: listed.slice(1) },
    neverFound: { items: ["cog"] },
  });
});
