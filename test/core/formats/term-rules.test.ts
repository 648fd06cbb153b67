import { expect, test } from "vitest";
import { readInstalledData } from "../../../cli/serve/installation.ts";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import { SOURCE_FORMATS, writeSource } from "../../../core/formats/source-export.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { Language } from "../../../core/language/language.ts";
import { Widener } from "../../../core/variants/widen.ts";
import { readTestSet } from "../../../library/index.ts";

const langs = { source: "en", target: "de" };
const read = (text) =>
  readTestSet({ langs, testset: { name: "set.jsonl", bytes: new TextEncoder().encode(text) } }).testSet;
const terms = [
  { source: "valve", targets: ["Ventil"], forbidden: ["Hahn"] },
  { source: "tool", targets: [], forbidden: ["Werkzeug"] },
  { source: "Acme", targets: ["Acme"], caseSensitive: true, doNotTranslate: true },
];
const line = (more) =>
  JSON.stringify({ source: "The Acme valve tool.", references: ["Das Ventil-Tool von Acme."], ...more });
const testSet = read(line({ terms, conditions: [{ name: "proper", terms }] }));

test("the rules of annotations and hand-outs are exported and load back", () => {
  expect([testSet.segments[0].terms, testSet.conditions[0].handout[0]]).toStrictEqual([terms, terms]);
  expect(read(writeTestSet(testSet))).toEqual(testSet);
});

test.each(SOURCE_FORMATS)("a source in %s has the rules, or else no trace of a forbidden form", (format) => {
  const { text } = writeSource(testSet, new Language("en", readInstalledData), testSet.conditions[0], format);
  if (format === "jsonl") expect(JSON.parse(text).terms).toEqual(terms);
  else expect(text).not.toMatch(/Hahn|Werkzeug|undefined|tgt=""|\[\]/);
});

test("occurrences that differ in their rules are not made one", () => {
  const rules = [{}, { forbidden: ["Hahn"] }, { caseSensitive: true }, { doNotTranslate: true }];
  const all = rules.map((rule) => ({ source: "valve", targets: ["Ventil"], ...rule }));
  const segment = structuredClone({ terms: all });
  termSharer()(segment);
  expect(segment.terms).toStrictEqual(all);
});

test.each([
  [{ targets: ["Hahn"], forbidden: ["Hahn"] }, /forbids "Hahn", and also accepts it/],
  [{ targets: [] }, /one or more forms/],
  [{ targets: ["Ventil"], caseSensitive: "yes" }, /true or false/],
])("the annotation %j is refused", (term, message) => {
  expect(() => read(line({ terms: [{ source: "valve", ...term }] }))).toThrow(message);
});

test("an earlier variant gives way to a glossary that forbids it", () => {
  expect(new Widener([{ source: "valve", form: "hahn" }], langs).widen(terms[0])).toEqual(terms[0]);
});
