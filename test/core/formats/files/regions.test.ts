import { describe, expect, test } from "vitest";
import { parseLangs, readTestSet } from "../../../../library/index.ts";
import { codes, file, jsonl, problem, problemsOf, tmx } from "../examples.ts";
import { table, upload, workbook } from "../terms/examples.ts";

const tagged = (texts, write) => Object.entries(texts).map(write).join("");

/** Each of these writes the source "file" with its translations, which are given by their languages. */
const TEXTS = {
  TMX: (texts) => tmx([{ en: "file", ...texts }]),
  TSV: (texts) =>
    table(
      [
        ["en", ...Object.keys(texts)],
        ["file", ...Object.values(texts)],
      ],
      "\t",
    ),
  JSONL: (texts) => jsonl([{ en: "file", ...texts }]),
  XML: (texts) => {
    const references = tagged(texts, ([tag, text]) => `<ref lang="${tag}"><seg id="1">${text}</seg></ref>`);
    return `<dataset><doc id="d"><src lang="en"><seg id="1">file</seg></src>${references}</doc></dataset>`;
  },
};

const GLOSSARIES = {
  CSV: TEXTS.TSV,
  XLSX: (texts) =>
    workbook({
      rows: [
        ["en", ...Object.keys(texts)],
        ["file", ...Object.values(texts)],
      ],
    }),
  TBX: (texts) => {
    const section = ([tag, text]) => `<langSet xml:lang="${tag}"><tig><term>${text}</term></tig></langSet>`;
    return `<martif><termEntry>${tagged({ en: "file", ...texts }, section)}</termEntry></martif>`;
  },
  "WMT23's list": (texts) => jsonl([[{ en: "file", ...texts }]]),
};

const readTexts = (pair, text) => readTestSet({ langs: parseLangs(pair), testset: file(text) });

function formsIn(pair, glossary) {
  const texts = { source: file("file\n"), references: [file("near far plain\n")] };
  const { testSet } = readTestSet({ langs: parseLangs(pair), ...texts, terms: upload(glossary) });
  return testSet.segments[0].terms.flatMap(({ targets }) => targets);
}

const READERS = [
  ...Object.entries(TEXTS).map(([name, write]) => [
    `texts in ${name}`,
    (pair, texts) => readTexts(pair, write(texts)).testSet.segments[0].references,
  ]),
  ...Object.entries(GLOSSARIES).map(([name, write]) => [
    `terms in ${name}`,
    (pair, texts) => formsIn(pair, write(texts)),
  ]),
];

describe.each(READERS)("%s", (_, read) => {
  test.each([
    ["en-pt-BR", { "pt-PT": "far", pt: "plain", pt_br: "near" }, "near"],
    ["en-pt-BR", { "pt-PT": "far", pt: "plain" }, "plain"],
    ["en-pt", { "pt-BR": "near" }, "near"],
    ["en-zh-TW", { "zh-Hans": "far", "zh-HK": "far", "zh-Hant": "near" }, "near"],
    ["en-zh-Hant", { "zh-CN": "far", "zh-HK": "far", "zh-TW": "near" }, "near"],
    ["en-es-MX", { "es-ES": "far", es: "plain", "es-419": "near" }, "near"],
    ["en-de", { "de-DE-1996": "near" }, "near"],
  ])("are read for %s from the closest of %j", (pair, texts, expected) => {
    expect(read(pair, texts)).toEqual([expected]);
  });

  test("are refused where two regions differ and none was asked for", () => {
    const [{ message }] = problemsOf(() => read("en-pt", { "pt-BR": "near", "pt-PT": "far" }));
    expect(message).toMatch(/"pt-BR".*"pt-PT".*as in en-pt-BR/);
  });

  test("are refused where there is only a sibling", () => {
    expect(problemsOf(() => read("en-pt-BR", { "pt-PT": "far" }))[0].message).toContain("pt-BR");
  });
});

test.each([
  ["en-pt-BR", "Portuguese (Portugal)", "Portuguese (Brazil)"],
  ["en-pt-BR", "Portuguese", "Portuguese, Brazilian"],
  ["en-zh-TW", "Chinese Simplified", "Chinese (Traditional)"],
  ["en-fr-CA", "Term (fr-FR)", "Term (fr-CA)"],
])("for %s, the column %j gives way to %j", (pair, far, near) => {
  expect(formsIn(pair, GLOSSARIES.CSV({ [far]: "far", [near]: "near" }))).toEqual(["near"]);
});

test("a workbook may have a sheet for each region", () => {
  const sheet = (tag, form) => ({
    rows: [
      ["en", tag],
      ["file", form],
    ],
  });
  expect(formsIn("en-pt-BR", workbook(sheet("pt-PT", "far"), sheet("pt-BR", "near")))).toEqual(["near"]);
});

test("a memory whose units are in different regions is read whole, with a question, unless one is asked for", () => {
  const text = tmx([
    { en: "Yes", "fr-FR": "Oui" },
    { en: "No", "fr-CA": "Non" },
  ]);
  const [open, canadian] = ["en-fr", "en-fr-CA"].map((pair) => readTexts(pair, text));
  expect([open.testSet.segments.length, codes(open.warnings)]).toEqual([2, ["several_target_regions"]]);
  expect([canadian.testSet.segments.length, codes(canadian.warnings)]).toEqual([1, ["units_skipped"]]);
});

test("where the plain language is asked for and found, a region beside it is at most a further reference", () => {
  const texts = { pt: "plain", "pt-BR": "near" };
  const { testSet, warnings } = readTexts("en-pt", TEXTS.XML(texts));
  expect([testSet.segments[0].references, codes(warnings)]).toEqual([["plain", "near"], ["several_target_regions"]]);
  expect(formsIn("en-pt", GLOSSARIES.TBX(texts))).toEqual(["plain"]);
});

test("regions that say the same need no choice", () => {
  expect(formsIn("en-pt", GLOSSARIES.TBX({ "pt-BR": "near", "pt-PT": "near" }))).toEqual(["near"]);
});

test("the two sides may be regions of one language", () => {
  const [segment] = readTexts("en-US-en-GB", tmx([{ "en-GB": "colour", "en-US": "color" }])).testSet.segments;
  expect([segment.source, segment.references]).toEqual(["color", ["colour"]]);
});

test("a glossary in a sibling alone is not read as a table without a header", () => {
  const glossary = "English,Portuguese (Portugal)\nfile,far\n";
  expect(problemsOf(() => formsIn("en-pt-BR", glossary))).toEqual([problem("wrong_language", 1, '"pt-PT"')]);
});
