import { describe, expect, test } from "vitest";
import { sourceOf } from "../../../../core/base/test-set.ts";
import { SOURCE_FORMATS, writeSource } from "../../../../core/formats/source-export.ts";
import { writeTestSet } from "../../../../core/formats/texts/termboard-jsonl.ts";
import { readTestSet } from "../../../../library/index.ts";
import { languageOf } from "../../languages.ts";
import {
  codes,
  file,
  langs,
  lines,
  OUTPUTS,
  output,
  problem,
  problemsOf,
  REFERENCES,
  SOURCES,
  TRANSLATIONS,
  whole,
  wmt26,
} from "../examples.ts";

const glossary = {
  proper: [
    { source: "valve", targets: ["vanne"] },
    { source: "gasket", targets: ["garniture"] },
  ],
  random: [{ source: "noisy", targets: ["sonore"] }],
};
const valve = { source: "valve", target: "vanne", glossary_targets: ["clapet", "vanne"], target_inflected: "vannes" };
const annotated = wmt26(REFERENCES, { glossary }, [[valve], [], []]);
const namesOf = ({ conditions }) => conditions.map(({ name }) => name);

describe("a test set", () => {
  test("pools the terms of a paragraph's segments, and accepts each form that they give", () => {
    const json = JSON.parse(annotated);
    json.documents[0].paragraphs[0].segments.push({ terms: [{ source: "it", target: "la", target_inflected: null }] });
    expect(whole(JSON.stringify(json)).testSet.segments[0].terms).toEqual([
      { source: "valve", targets: ["vanne", "clapet", "vannes"], annotated: ["vanne", "vannes"] },
      { source: "it", targets: ["la"], annotated: ["la"] },
    ]);
  });

  test("keeps a paragraph's sentences with their own terms, also through an export", () => {
    const json = JSON.parse(annotated);
    const texts = [{ source: "Open it.", reference: "Ouvrez-la." }, { source: "Wait." }];
    json.documents[0].paragraphs[0].segments = [{ ...texts[0], terms: [valve] }, texts[1]];
    const { testSet } = whole(JSON.stringify(json));
    const [{ sentences, terms }] = testSet.segments;
    expect(sentences).toEqual([
      { ...texts[0], terms },
      { ...texts[1], terms: [] },
    ]);
    expect(whole(writeTestSet(testSet)).testSet).toEqual(testSet);
    expect(JSON.stringify(sourceOf(testSet))).not.toContain("Ouvrez-la");
  });

  test("has a condition for each glossary and one for none, or without glossaries the default", () => {
    expect(namesOf(whole(annotated).testSet)).toEqual(["proper", "random", "noterm"]);
    expect(namesOf(whole(wmt26(REFERENCES, { glossary: null })).testSet)).toEqual(["default"]);
  });

  test("of track 2 keeps its glossary from the teams", () => {
    const { testSet, warnings } = whole(wmt26(REFERENCES, { track: 2, glossary }));
    expect(namesOf(testSet)).toEqual(["sample", "noterm"]);
    expect(JSON.stringify(sourceOf(testSet))).not.toContain("vanne");
    expect(codes(warnings)).toEqual(["samples_not_handed_out"]);
  });

  test("is read whatever stands under track", () => {
    expect(namesOf(whole(wmt26(REFERENCES, { track: { toString: 1 } })).testSet)).toEqual(["default"]);
  });

  test("loads back unchanged with a glossary that is too long for one line", () => {
    const proper = Array.from({ length: 40_000 }, (_, index) => ({ source: `part ${index}`, targets: ["pièce"] }));
    const { testSet } = whole(wmt26(REFERENCES, { glossary: { proper } }));
    expect(whole(writeTestSet(testSet)).testSet).toEqual(testSet);
  });

  test.each([
    [
      "invalid_field",
      '"documents.0.paragraphs.0.segments.0.terms.0.target" is null',
      annotated.replace('"target": "vanne"', '"target": null'),
    ],
    ["repeated_id", '"manual"', annotated.replace("leaflet", "manual")],
    ["invalid_json", "cut off", annotated.slice(0, -30)],
    ["missing_reference", "no reference and no term", wmt26([null, null, null])],
    ["missing_reference", "no reference and no term", OUTPUTS.wmt26],
  ])("is refused as %s, saying %s", (code, words, text) => {
    expect(problemsOf(() => whole(text))[0]).toMatchObject({ code, message: expect.stringContaining(words) });
  });
});

describe("a paragraph whose reference is null", () => {
  const text = wmt26(REFERENCES.with(0, null), { glossary }, [[valve], [], []]);
  const { testSet, warnings } = whole(text);

  test("is not scored, and the organiser is told", () => {
    expect(testSet.segments.map(({ id, terms }) => [id, terms])).toEqual([
      ["2", []],
      ["1", []],
    ]);
    expect(codes(warnings)).toEqual(["unscored_segments"]);
  });

  test.each(SOURCE_FORMATS)("is handed out in %s", (format) => {
    expect(
      writeSource(sourceOf(testSet), languageOf(testSet.langs.source), testSet.conditions[2], format).text,
    ).toContain(SOURCES[0]);
  });

  test.each(Object.entries(OUTPUTS))("is answered in %s, and then dropped", (_, answer) => {
    expect(output(answer, sourceOf(testSet)).lines).toEqual(TRANSLATIONS.slice(1));
  });

  test("must be answered", () => {
    expect(codes(problemsOf(() => output(lines(TRANSLATIONS.slice(1)), testSet)))).toEqual(["segment_count"]);
  });

  test("has its share of a declared condition's hand-out", () => {
    const conditions = [{ name: "own", terms: file("en,fr\npump,pompe\n") }];
    const declared = readTestSet({ langs, testset: file(text), conditions }).testSet;
    expect(declared.conditions[3].handout.map(({ length }) => length)).toEqual([0, 1, 0]);
  });
});

describe("an output", () => {
  const { testSet } = whole(wmt26(REFERENCES, { paragraph_delimiter: "\n\n" }));
  const read = (...documents) => output(JSON.stringify(documents), testSet);

  test("is split on the test set's delimiter alone", () => {
    expect(read("Un\nun\n\nDeux", "Trois").lines).toEqual(["Un\nun", "Deux", "Trois"]);
  });

  test("may have CRLF, and a delimiter after a document's last paragraph", () => {
    expect(read("Un\r\n\r\nDeux\r\n\r\n", "Trois\n\n").lines).toEqual(["Un", "Deux", "Trois"]);
  });

  test("is warned where that delimiter stands in for a paragraph", () => {
    expect(codes(read("Un\n\n", "Trois").warnings)).toContain("blank_last_lines");
  });

  test("is not split where the delimiter is null", () => {
    const documents = [{ document_id: "a", paragraphs: [{ source: "One\n\nTwo", reference: "Un\n\nDeux" }] }];
    const unsplit = whole(wmt26(REFERENCES, { paragraph_delimiter: null, documents })).testSet;
    expect(output('["Un\\nDeux\\n\\nTrois"]', unsplit).lines).toEqual(["Un\nDeux\n\nTrois"]);
  });

  test.each([
    [
      "paragraph_count",
      'Document 1 ("manual") has 1 paragraph, but its source has 2. Put "\\n\\n"',
      ["Un\nDeux", "Trois"],
    ],
    ["paragraph_count", "has 2 paragraphs, but its source has 1", ["Un\n\nDeux", "Trois\n\nQuatre"]],
    ["document_count", "has 3 documents, but the test set has 2", TRANSLATIONS],
    ["invalid_field", 'Document 1 ("manual") is null', [null, "Trois"]],
  ])("is refused as %s, saying %s", (code, words, documents) => {
    expect(problemsOf(() => read(...documents))).toEqual([problem(code, undefined, words)]);
  });

  test.each([OUTPUTS.wmt26.slice(0, -9), '["Un\\n\\nDeux", "Tro'])("is refused when it is cut off as %j", (text) => {
    expect(problemsOf(() => output(text))).toMatchObject([
      { code: "invalid_json", message: expect.stringContaining("cut off") },
    ]);
  });

  test("is refused when it is the source", () => {
    const { text } = writeSource(testSet, languageOf(testSet.langs.source), testSet.conditions[0], "wmt26");
    expect(codes(problemsOf(() => output(text, testSet)))).toEqual(["source_as_output"]);
  });
});

describe("the source", () => {
  const { testSet } = whole(annotated);
  const written = (condition, format) =>
    writeSource(testSet, languageOf(testSet.langs.source), testSet.conditions[condition], format).text;

  test("has a string for each document, and the condition's whole glossary", () => {
    expect(JSON.parse(written(0, "wmt26"))).toEqual({
      source_lang: "en",
      target_lang: "fr",
      paragraph_delimiter: "\n",
      terms: { valve: ["vanne"], gasket: ["garniture"] },
      documents: [SOURCES.slice(0, 2).join("\n"), SOURCES[2]],
    });
  });

  test("in a format of segments has the glossary's entries that stand in each", () => {
    const rows = written(1, "jsonl").trimEnd().split("\n");
    expect(rows.map((row) => JSON.parse(row).terms)).toEqual([[], glossary.random, []]);
  });

  test.each(SOURCE_FORMATS)("in %s has no term under noterm", (format) => {
    expect(written(2, format)).not.toMatch(/vanne|clapet|sonore/);
  });
});
