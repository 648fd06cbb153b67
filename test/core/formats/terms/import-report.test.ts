import { expect, test } from "vitest";
import { runThrough } from "../../../../core/base/steps.ts";
import { describeTestSet } from "../../../../core/formats/import-report.ts";
import { matchersOf } from "../../languages.ts";
import { due, testSetOf } from "../../scoring/fixtures.ts";
import { LISTS, ROWS, table, withTermsFile } from "./examples.ts";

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
