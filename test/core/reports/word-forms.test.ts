import { expect, test } from "vitest";
import { describeWordForms, listedFormsNote } from "../../../core/reports/word-forms.ts";

const signed = (langs, stem) => ({
  bleu: "nrefs:1",
  wo2: `nrefs:1|langs:${langs}|match:inflected|stem:${stem}|matcher:3`,
});

test.each([
  ["en-sw", "none", "Termboard has no word forms for Swahili, so only the listed forms count."],
  ["en-zh", "none", "Chinese nouns do not inflect, so only the listed forms count."],
  ["zh-de", "dictionary-2", undefined],
])("scores for %s with stem:%s get the note %s", (langs, stem, note) => {
  expect(listedFormsNote(signed(langs, stem))).toBe(note);
});

test.each([
  ["inflected", "Finnish forms are found by rules of grammar. Thai terms are found as they are listed."],
  ["exact", "Matching is set to exact, so only the listed forms count."],
])("a report says how forms are found under %s matching", (matching, text) => {
  const report = { langs: "th-fi", settings: { matching }, wordForms: { source: "none", target: "rules" } };
  expect(describeWordForms(report)).toBe(text);
});
