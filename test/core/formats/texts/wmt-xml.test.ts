import { describe, expect, test } from "vitest";
import { writeSource } from "../../../../core/formats/source-export.ts";
import { readTestSet } from "../../../../library/index.ts";
import { languageOf } from "../../languages.ts";
import {
  codes,
  file,
  langs,
  numbered,
  OUTPUTS,
  output,
  problem,
  problemsOf,
  REFERENCES,
  SOURCES,
  TEST_SET,
  TRANSLATIONS,
  whole,
  wmtXml,
} from "../examples.ts";

const src = ['src lang="en"', SOURCES];
const ref = ['ref lang="fr" translator="A"', REFERENCES];
const hyp = ['hyp system="a" language="fr"', TRANSLATIONS];
const referencesOf = ({ testSet }) => testSet.segments.map(({ references }) => references);

describe("a test set", () => {
  test("has documents whose ids start again, also inside a collection", () => {
    const text = wmtXml(src, ref, hyp)
      .replace("<doc", '<collection id="a"><doc')
      .replace("</dataset>", "</collection>$&");
    expect(whole(text).testSet).toStrictEqual(TEST_SET);
  });

  test("may have its source and its references in two files", () => {
    const files = { source: file(wmtXml(src)), references: [file(wmtXml(ref))] };
    expect(readTestSet({ langs, ...files }).testSet).toStrictEqual(TEST_SET);
  });

  test("has each translator's reference, and none in another language", () => {
    const read = whole(wmtXml(src, ref, ['ref lang="de"', SOURCES], ['ref lang="fr" translator="B"', TRANSLATIONS]));
    expect(referencesOf(read)).toEqual(REFERENCES.map((text, index) => [text, TRANSLATIONS[index]]));
  });

  test("leaves out a translator who did only a part, and says so", () => {
    const read = whole(wmtXml(src, ['ref lang="fr" translator="B"', TRANSLATIONS.with(2, null)], ref));
    expect(referencesOf(read)).toEqual(REFERENCES.map((text) => [text]));
    expect(read.warnings).toEqual([{ code: "references_skipped", message: expect.stringContaining('"B"') }]);
  });

  test("does not score a document that has no reference", () => {
    const { testSet, warnings } = whole(wmtXml(src, [ref[0], REFERENCES.with(2, null)]));
    expect(codes(warnings)).toEqual(["unscored_segments"]);
    expect(output(OUTPUTS.xml, testSet).lines).toEqual(TRANSLATIONS.slice(0, 2));
  });

  test.each([
    ["missing_reference", wmtXml(src)],
    ["source_as_reference", wmtXml(src, ['ref lang="de"', REFERENCES])],
    ["wrong_language", wmtXml(['src lang="de"', SOURCES], ref)],
    ["unknown_id", wmtXml(src, ref).replace('"2">La', '"7">La')],
    ["repeated_id", wmtXml(src, ref).replace('"2">La', '"1">La')],
  ])("is refused as %s", (code, text) => {
    expect(codes(problemsOf(() => whole(text)))).toEqual([code]);
  });
});

describe("an output", () => {
  test("may stand beside the source and the references", () => {
    expect(output(wmtXml(src, ref, hyp)).lines).toEqual(TRANSLATIONS);
  });

  test.each([
    ["source_as_output", "no <hyp>", wmtXml(src)],
    ["several_systems", '"a" and of "b"', wmtXml(hyp, ['hyp system="b"', REFERENCES])],
    ["wrong_language", "German", wmtXml(['hyp lang="de"', TRANSLATIONS])],
    ["unknown_document", '"poster"', wmtXml(hyp).replace("leaflet", "poster")],
    ["source_mismatch", "segment 1", wmtXml([src[0], SOURCES.with(0, "Open it.")], hyp)],
    ["invalid_xml", "&amp; for &", wmtXml([hyp[0], TRANSLATIONS.with(0, "R&D")])],
    ["invalid_xml", "cut off", wmtXml(hyp).slice(0, -40)],
    ["invalid_xml", "has no id", wmtXml(hyp).replace('<seg id="2"', "<seg")],
  ])("is refused as %s, saying %s", (code, words, text) => {
    expect(problemsOf(() => output(text))[0]).toMatchObject({ code, message: expect.stringContaining(words) });
  });

  test("is told the line of a fault, blank first lines included", () => {
    expect(problemsOf(() => output(`\n\n${wmtXml(hyp).replace("bruit.</seg>", "bruit.</p>")}`))).toEqual([
      problem("invalid_xml", 8),
    ]);
  });
});

test("a source has its hand-out as JSON in an attribute, and no character that XML forbids", () => {
  const source = numbered(["The valve's\u000B<seal>"]);
  const { text } = writeSource(
    source,
    languageOf("en"),
    { name: "a", handout: [[{ source: "valve's", targets: ["vanne"] }]] },
    "xml",
  );
  expect(text).toContain(`<seg id="1" terms='{"valve&apos;s":["vanne"]}'>The valve&apos;s &lt;seal&gt;</seg>`);
});
