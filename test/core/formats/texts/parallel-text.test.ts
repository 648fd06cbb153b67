import { describe, expect, test } from "vitest";
import { readTestSet } from "../../../../library/index.ts";
import { codes, file, langs, lines, PAIRS, problem, problemsOf, tmx, whole } from "../examples.ts";

const textsOf = (text) => whole(text).testSet.segments.map(({ source, references }) => [source, ...references]);
const asBoth = (text) => {
  const both = file(text);
  return readTestSet({ langs, source: both, references: [both] });
};

describe("a table", () => {
  test.each([
    ["among other languages", "de\tfr\ten\nJa\tOui\tYes\n"],
    ["named in English", "English\tFrench\nYes\tOui\n"],
    ["named by role", "Source\tReference\nYes\tOui\n"],
    ["divided by semicolons", "en;fr\nYes;Oui\n"],
    ["divided by commas and all quoted", '"en","fr"\n"Yes","Oui"\n'],
    ["under a title, with empty rows", "Answers\t\n\t\nen\tfr\n\t\nYes\tOui\n"],
  ])("has its columns found %s", (_, text) => {
    expect(textsOf(text)).toEqual([["Yes", "Oui"]]);
  });

  test("has a reference for each column in the target language", () => {
    expect(textsOf("en\tfr\tfr-CA\nYes\tOui\tOuais\n")).toEqual([["Yes", "Oui", "Ouais"]]);
  });

  test.each([
    ['"Open" is lit.', 'Le voyant "Ouvert" brille.'],
    ['"Close it."', '"Fermez-la."'],
    ['"Close it,', 'Un tuyau de 3"'],
  ])("keeps the bare quotes of %s", (...pair) => {
    expect(textsOf(lines(["en\tfr", pair.join("\t"), "Yes\tOui"]))).toEqual([pair, ["Yes", "Oui"]]);
  });

  test("keeps two rows apart though a quotation runs over both", () => {
    const pairs = [
      ['"Close it.', "« Fermez-la."],
      ['Then wait."', "Puis attendez. »"],
    ];
    expect(textsOf(lines(["en\tfr", ...pairs.map((pair) => pair.join("\t"))]))).toEqual(pairs);
  });

  test("is unquoted where a spreadsheet quoted it", () => {
    expect(textsOf('en\tfr\r\n"""Open"" is lit."\t"Un\r\ndeux"\r\n')).toEqual([['"Open" is lit.', "Un\ndeux"]]);
  });

  test("is unquoted where Excel quoted just the cells with a comma", () => {
    expect(textsOf('en\tfr\r\n"Yes, do."\tOui\r\n')).toEqual([["Yes, do.", "Oui"]]);
  });

  test.each(["Yes", "Yes\tOui\tSi"])("is refused for the row %j", (row) => {
    expect(problemsOf(() => asBoth(lines(["en\tfr", "No\tNon", row])))).toEqual([problem("invalid_table", 3, "has 2")]);
  });

  test("is refused for a quote that is never closed", () => {
    expect(problemsOf(() => whole('en,fr\nNo,Non\n"Yes,Oui\n'))).toEqual([problem("invalid_table", 3, "quote")]);
  });

  test("without a header is not scored as lines of text", () => {
    expect(problemsOf(() => asBoth("Close it.\tFermez-la.\n"))).toEqual([
      problem("missing_header", 1, '"en" and "fr"'),
    ]);
  });

  test("must have the source that is given beside it", () => {
    const files = { source: file("Yes\n", "source"), references: [file("en\tfr\nNo\tNon\n")] };
    expect(problemsOf(() => readTestSet({ langs, ...files }))).toEqual([problem("source_mismatch", 2)]);
  });
});

describe("TMX", () => {
  test("has its text without formatting codes, and with entities decoded once", () => {
    const en = '<bpt i="1">&lt;b></bpt>R&amp;amp;D<ept i="1">&lt;/b></ept> <hi>now</hi><ph>{1}</ph>';
    expect(textsOf(tmx([{ "FR-fr": "<![CDATA[a < b]]>", de: "Nein", "en-US": en }]))).toEqual([
      ["R&amp;D now", "a < b"],
    ]);
  });

  test("leaves out a unit that lacks a language, and says so once", () => {
    const { testSet, warnings } = asBoth(tmx([{ en: "Alone" }, ...PAIRS]));
    expect(testSet.segments).toHaveLength(3);
    expect(warnings).toEqual([{ code: "units_skipped", message: expect.stringContaining("1 unit (line 3)") }]);
  });

  test.each([
    ['a<ph type="lb"/>b', "a b"],
    ["a<ph>&lt;br /></ph><ph>&lt;BR></ph>b", "a b"],
    ["a<ut>\\line </ut>b", "a b"],
    ["<hi>a<ph>\\n</ph></hi>b", "a b"],
    ['a <ph type="lb"/>b<ph type="lb"/>', "a b"],
    ['a<bpt i="1">&lt;b></bpt>b<ept i="1">&lt;/b></ept><ph>&lt;break-even/></ph>c', "abc"],
  ])("divides words at a code for a break, and at no other: %s", (fr, text) => {
    expect(textsOf(tmx([{ en: "Yes", fr }]))).toEqual([["Yes", text]]);
  });

  test("takes the first of two texts in one language, and says so", () => {
    const text = tmx([{ en: "Yes", fr: "Oui", FR: "Ouais" }]);
    expect(textsOf(text)).toEqual([["Yes", "Oui"]]);
    expect(codes(whole(text).warnings)).toEqual(["variants_skipped"]);
  });

  test("may name a DTD, but may not define entities", () => {
    const withDoctype = (doctype) => tmx(PAIRS).replace("<tmx", `<!DOCTYPE tmx ${doctype}>\n<tmx`);
    expect(textsOf(withDoctype('SYSTEM "tmx14.dtd"'))).toHaveLength(3);
    expect(problemsOf(() => whole(withDoctype('[<!ENTITY a "b">]')))).toEqual([problem("entity_definition", 2)]);
  });

  test("is refused when it is cut off", () => {
    expect(codes(problemsOf(() => whole(tmx(PAIRS).replace("</body></tmx>", ""))))).toEqual(["invalid_xml"]);
  });
});
