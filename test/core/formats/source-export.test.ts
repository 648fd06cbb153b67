import { expect, test } from "vitest";
import { SOURCE_FORMATS, writeSource } from "../../../core/formats/source-export.ts";
import { languageOf } from "../languages.ts";
import { codes, jsonl, langs, numbered, problemsOf } from "./examples.ts";

const glossary = {
  name: "glossary",
  handout: [
    [
      { source: "valve", targets: ["vanne"] },
      { source: "safety valve", targets: ["soupape", 'a|"b"'] },
      { source: "seal", targets: ["joint"] },
    ],
    [],
  ],
};
const other = { name: "other", handout: [[{ source: "test", targets: ["SECRET"] }], []] };
const terms = [{ source: "valve", targets: ["SECRET"] }];
const testSet = {
  langs,
  segments: [
    { id: "1", doc: "R&D", source: "Test the safety valve & the Valves.", references: ["SECRET"], terms },
    { id: "1", doc: "b", source: "One\ntwo <3", references: ["SECRET"], terms: [] },
  ],
  conditions: [glossary, other],
};
const written = (format) => writeSource(testSet, languageOf(testSet.langs.source), glossary, format).text;

test.each(SOURCE_FORMATS)("%s shows no reference, no annotation and no other condition's terms", (format) => {
  expect(written(format)).toContain("Test the ");
  expect(written(format)).not.toContain("SECRET");
});

test("plain text keeps each segment to one line", () => {
  expect(writeSource(testSet, languageOf(testSet.langs.source), glossary, "text")).toEqual({
    text: "Test the safety valve & the Valves.\nOne two <3\n",
    extension: "txt",
    mediaType: "text/plain; charset=utf-8",
  });
});

test("Termboard JSONL has the ids, the source and the hand-out", () => {
  expect(written("jsonl")).toBe(
    jsonl(testSet.segments.map(({ id, doc, source }, index) => ({ id, doc, source, terms: glossary.handout[index] }))),
  );
});

test("WMT25 JSONL has a string for one target and a list for several", () => {
  expect(written("wmt25")).toBe(
    jsonl([
      {
        en: testSet.segments[0].source,
        terms: { valve: "vanne", "safety valve": ["soupape", 'a|"b"'], seal: "joint" },
      },
      { en: "One\ntwo <3", terms: {} },
    ]),
  );
});

test("WMT25 JSONL pools the targets of a term that is handed out twice, whatever its name", () => {
  const handout = [["a", "b"].map((target) => ({ source: "__proto__", targets: [target] }))];
  expect(writeSource(numbered(["x"]), languageOf("en"), { name: "c", handout }, "wmt25").text).toBe(
    '{"en":"x","terms":{"__proto__":["a","b"]}}\n',
  );
});

test("SGML tags each term where it stands, and one that is not there after the text", () => {
  expect(written("sgml").split("\n")).toEqual([
    '<srcset setid="termboard" srclang="en" trglang="fr">',
    '<doc docid="R&amp;D" origlang="en">',
    "<p>",
    '<seg id="1">Test the <term src="safety valve" tgt="soupape|a&#124;&quot;b&quot;">safety valve</term> &amp; the <term src="valve" tgt="vanne">Valves</term>.<term src="seal" tgt="joint"></term></seg>',
    "</p>",
    "</doc>",
    '<doc docid="b" origlang="en">',
    "<p>",
    '<seg id="1">One&#10;two &lt;3</seg>',
    "</p>",
    "</doc>",
    "</srcset>",
    "",
  ]);
});

test("an unknown format is refused", () => {
  expect(codes(problemsOf(() => written("constructor")))).toEqual(["unknown_format"]);
});
