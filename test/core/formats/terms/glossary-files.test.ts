import { gzipSync, strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { readTestSet } from "../../../../library/index.ts";
import {
  ANNOTATIONS,
  annotationsOf,
  codes,
  GLOSSARIES,
  lines,
  plainFiles,
  problem,
  problemsOf,
  ROWS,
  table,
  tbx,
  upload,
  withTermsFile,
  workbook,
} from "./examples.ts";

const FORMATS = Object.entries(GLOSSARIES);
const CSV = GLOSSARIES.CSV(ROWS);
const refusalOf = (content, limits = {}) =>
  problemsOf(() => withTermsFile(content, { limits: { ...LIMITS, ...limits } }));

test.each(FORMATS)("a glossary as %s gives the same annotations, and hands out nothing", (_, write) => {
  const { testSet, warnings } = withTermsFile(write(ROWS));
  expect(testSet.segments.map(({ terms }) => terms)).toEqual(ANNOTATIONS);
  expect(testSet.conditions).toEqual([{ name: "default", handout: [[], [], []] }]);
  expect(warnings).toEqual([]);
});

describe.each(FORMATS)("as %s", (name, write) => {
  test("a repeated source gives several accepted forms", () => {
    expect(annotationsOf(write([["valve", "vanne"], ...ROWS.slice(1), ["valve", "clapet"]]))).toEqual(ANNOTATIONS);
  });

  test("an entry without a target is left out, with a warning", () => {
    const { warnings } = withTermsFile(write([...ROWS, ["hose", ""]]));
    expect(warnings).toEqual([{ code: "incomplete_entries", message: expect.stringContaining('"hose"') }]);
  });

  test("a term may be named like a property of objects", () => {
    const { findings } = withTermsFile(write([...ROWS, ["__proto__", "a"], ["constructor", "b"]]));
    expect(findings.neverFound).toEqual(["__proto__", "constructor"]);
  });

  test("the limit on entries is exact", () => {
    expect(annotationsOf(write(ROWS), { limits: { ...LIMITS, glossaryEntries: 3 } })).toEqual(ANNOTATIONS);
    expect(codes(refusalOf(write(ROWS), { glossaryEntries: 2 }))).toEqual(["too_many_entries"]);
  });

  if (name === "XLSX") return;
  test.each([
    ["a byte order mark", (text) => `\uFEFF${text}`],
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["no final newline", (text) => text.trimEnd()],
    ["blank lines at both ends", (text) => `\n${text}\n \n`],
    ["a region and capitals in the language code", (text) => text.replace(/\bfr\b/g, " FR_xx ")],
    ["gzip", (text) => gzipSync(strToU8(text))],
  ])("%s changes nothing", (_, vary) => {
    expect(annotationsOf(vary(write(ROWS)))).toEqual(ANNOTATIONS);
  });
});

describe("tables", () => {
  const reversed = ROWS.map((row) => row.toReversed());
  const layouts = {
    "two bare columns": ROWS,
    "bare columns after an empty one": ROWS.map((row) => ["", ...row, ""]),
    "the target first": [["fr-FR", "en-US"], ...reversed],
    "case and spaces in the header": [[" Source Term ", "TARGET"], ...ROWS],
    "the languages' names": [["French (France)", "Term (en)"], ...reversed],
    "a title and empty rows": [["Pump terms; draft, 2"], ["", ""], ["en", "fr"], ROWS[0], [], ...ROWS.slice(1)],
    "padded cells": ROWS.map((row) => row.map((cell) => ` ${cell.replace("|", " | ")} `)),
    "a line break in a term": ROWS.map((row) => row.map((cell) => cell.replace(" ", "\n"))),
    "a repeated header": [["en", "fr"], ROWS[0], ["en", "fr"], ...ROWS.slice(1)],
    "a column that says where an entry is from": [
      ["source", "en", "de", "fr"],
      ...ROWS.map(([en, fr]) => ["manual", en, "", fr]),
    ],
    "a language pair on each row": [
      ["id", "sourceLang", "targetLang", "sourceString", "targetString"],
      ["0", "en", "de", "pump", "Pumpe"],
      ...ROWS.map((row) => ["1", "en", "fr_XX", ...row]),
    ],
  };
  describe.each([
    ["commas", (rows) => table(rows, ",")],
    ["semicolons", (rows) => table(rows, ";")],
    ["tabs", (rows) => table(rows, "\t")],
    ["a sheet", (rows) => workbook({ rows })],
  ])("with %s", (_, write) => {
    test.each(Object.entries(layouts))("%s", (_, rows) => {
      const { testSet, findings } = withTermsFile(write(rows));
      expect(testSet.segments.map(({ terms }) => terms)).toEqual(ANNOTATIONS);
      expect(findings.neverFound).toEqual([]);
    });
  });

  test("another encoding is refused unless it is named", () => {
    const bytes = Buffer.from(CSV, "latin1");
    expect(codes(refusalOf(bytes))).toEqual(["not_utf8"]);
    expect(annotationsOf(bytes, { encoding: "windows-1252" })).toEqual(ANNOTATIONS);
  });

  test("a row whose language is another, or mistyped, gets a warning", () => {
    const { warnings } = withTermsFile("sourceLang,targetLang,source,target\nen.,fr,pump,pompe\nen,fr,valve,vanne\n");
    expect(warnings).toEqual([{ code: "rows_skipped", message: expect.stringContaining("1 row (line 2)") }]);
  });

  test("columns the wrong way round get a warning", () => {
    expect(codes(withTermsFile(table(reversed)).warnings)).toEqual(["no_occurrences"]);
  });
});

describe("TBX", () => {
  const note = (type, value) => `<termNote type="${type}">${value}</termNote>`;
  test.each([
    [
      2,
      note("administrativeStatus", "preferredTerm-admn-sts"),
      note("administrativeStatus", "deprecatedTerm-admn-sts"),
    ],
    [2, note("normativeAuthorization", "preferredTerm"), note("normativeAuthorization", "supersededTerm")],
    [3, note("usageStatus", "preferred"), note("usageStatus", "deprecated")],
    [
      3,
      "<min:administrativeStatus>preferredTerm-admn-sts</min:administrativeStatus>",
      "<termStatus>notRecommended</termStatus>",
    ],
  ])("version %i prefers %s, and does not accept %s", (version, clapet, soupape) => {
    const [[occurrence]] = annotationsOf(tbx(version, [["valve", "soupape|vanne|clapet"]], { clapet, soupape }));
    expect(occurrence).toMatchObject({ targets: ["vanne", "clapet"], preferred: "clapet" });
  });

  test("each source term of a concept is an entry, even a deprecated one", () => {
    const text = tbx(2, [["tap|valve", "vanne"]], { valve: note("administrativeStatus", "deprecatedTerm-admn-sts") });
    expect(annotationsOf(text)[0]).toMatchObject([{ source: "valve" }]);
  });

  test("term groups and markup inside a term change nothing", () => {
    const text = tbx(2, ROWS).replaceAll("<tig>", "<ntig><termGrp>").replaceAll("</tig>", "</termGrp></ntig>");
    expect(annotationsOf(text.replace("oil seal", "<hi>oil</hi><ph>{1}</ph>\n  seal"))).toEqual(ANNOTATIONS);
  });
});

describe("XLSX", () => {
  test("every visible sheet with a header is read, and the others are named", () => {
    const header = ["en", "fr"];
    const { testSet, warnings } = withTermsFile(
      workbook(
        { rows: [["Read me", "first"]] },
        { rows: [header, ROWS[0]] },
        { rows: [header, ["pump", "bruyante"]], state: "hidden" },
        { rows: [header, ...ROWS.slice(1)] },
      ),
    );
    expect(testSet.segments.map(({ terms }) => terms)).toEqual(ANNOTATIONS);
    expect(warnings).toEqual([
      { code: "sheets_hidden", message: expect.stringContaining('"Tab 3"') },
      { code: "sheets_skipped", message: expect.stringContaining('"Tab 1"') },
    ]);
  });

  test("a workbook whose terms are all in hidden sheets is refused with that cause", () => {
    expect(() => withTermsFile(workbook({ rows: [] }, { rows: ROWS, state: "veryHidden" }))).toThrow("are hidden");
  });

  test("a cell gives its text, and not its formula or its phonetic guide", () => {
    const rich = '<c t="inlineStr"><is><r><t>val</t></r><r><t>ve_x000D_</t></r><rPh><t>バルブ</t></rPh></is></c>';
    const xml = `<row>${rich}<c t="str"><f>LOWER(D1)</f><v>vanne|clapet</v></c><c r="XFD1"><v>1</v></c></row>`;
    expect(annotationsOf(workbook({ xml }))[0]).toEqual(ANNOTATIONS[0]);
  });

  test("the sheets count towards one limit once unpacked", () => {
    const sheet = { xml: " ".repeat(6000) };
    expect(refusalOf(workbook(sheet, sheet), { fileBytes: 10_000 })).toEqual([
      problem("file_too_large", undefined, "CSV"),
    ]);
  });
});

test.each([
  ["another language pair", "en,de\nvalve,Ventil\n", problem("wrong_language", 1, '"de"')],
  [
    "rows of another pair only",
    "sourceLang,targetLang,source,target\nen,de,a,b\n",
    problem("empty_glossary", undefined, "language pair"),
  ],
  ["a TBX of another pair", tbx(3, ROWS).replaceAll('"fr"', '"it"'), problem("empty_glossary", undefined, '"fr"')],
  ["three columns and no header", "1,valve,vanne\n", problem("missing_columns", 1, '"source" and "target"')],
  ["two target columns", "en,fr-FR,fr-CA\na,b,c\n", problem("ambiguous_columns", 1, '"fr-CA"')],
  ["an unquoted comma in every row", "en,fr\nnut,écrou, vis\n", problem("invalid_table", 2, "quotes")],
  ["unclosed quotes without end", CSV + '"nut,écrou\n'.repeat(60), problem("invalid_table", 5, "quote")],
  ["JSON nested without end", `{"a": ${"[".repeat(99_999)}`, problem("too_deep", 1)],
  ["one column", lines(["valve", "pump"]), problem("unknown_format", undefined, "two columns")],
  ["other XML", "<html><body/></html>", problem("unknown_format", undefined, "TBX")],
  ["cut-off JSON", '{\n"valve": "vanne",\n"pump": ["po', problem("invalid_json", 3, "cut off")],
  [
    "JSON in a code fence",
    '\n```json\n{\n"valve": "vanne",\n"nut": "écrou"\n}\n```\n',
    problem("invalid_json", 2, "code fence"),
  ],
  ["nested JSON", '{"valve": {"fr": "vanne"}}', problem("invalid_term", 1, '"valve"')],
  ["a JSON list", '[\n  ["valve", "vanne"]\n]', problem("invalid_term", 1, "one object")],
  ["cut-off TBX", tbx(2, ROWS).slice(0, -30), problem("invalid_xml", 5, "cut off")],
  ["an entity definition", '<!DOCTYPE martif [<!ENTITY a "b">]>\n<martif/>', problem("entity_definition", 1)],
  ["a zip of other files", zipSync({ "a.csv": strToU8(CSV) }), problem("unknown_format", undefined, "XLSX")],
  ["an XLS file", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), problem("unsupported_format", undefined, "XLS")],
  ["a page of text for a term", `a,${"b".repeat(2001)}`, problem("term_too_long", 1, "2000")],
])("%s is refused", (_, content, expected) => {
  expect(refusalOf(content)).toEqual([expected]);
});

test.each([
  ["cells", CSV, { tableCells: 3 }, "too_many_cells"],
  ["rows of any language", CSV.repeat(9), { glossaryEntries: 3 }, "too_many_entries"],
  ["forms found in the source", CSV, { termForms: 5 }, "too_many_terms"],
  ["escapes in a JSON string", `{"a": "${"\\n".repeat(99)}"}`, { recordCharacters: 99 }, "term_too_long"],
  ["parts of a workbook", GLOSSARIES.XLSX(ROWS), { zipFiles: 3 }, "too_many_files"],
])("too many %s are refused", (_, content, limits, code) => {
  expect(codes(refusalOf(content, limits))).toEqual([code]);
});

test("a glossary needs a source to be looked for in", () => {
  const files = { ...plainFiles(), source: undefined, terms: upload(CSV) };
  expect(problemsOf(() => readTestSet(files))).toEqual([problem("missing_source", undefined, "--source")]);
});

const json = (entry) => `{${entry},\n${JSON.stringify(Object.fromEntries(ROWS)).slice(1)}`;

test.each([
  ["an unquoted comma below a header", `${CSV}nut,écrou, vis\n`, '"nut" on line 5'],
  ["an unquoted comma in bare columns", `${table(ROWS)}nut,écrou, vis\n`, '"nut" on line 4'],
  ["an unclosed quote", CSV.replace("\n", '\n"nut,écrou\n'), 'nut,écrou" on line 2'],
  ["text after a closing quote", CSV.replace("\n", '\n"hex" nut,écrou\n'), 'nut,écrou" on line 2'],
  ["a page of text", `${CSV}nut,${"b".repeat(2001)}\n`, '"nut" on line 5'],
  ["an object for a target", json('"nut": {"fr": ["écrou"]}'), '"nut" on line 1'],
  ["a list in a list", json('"nut": [["écrou"]]'), '"nut" on line 1'],
  ["true for a target", json('"nut": true'), '"nut" on line 1'],
  ["no target, like the next", `${CSV}nut,\nbolt,\n`, '"nut" on line 5; "bolt" on line 6'],
])("an entry with %s costs only itself, and is named", (_, content, name) => {
  expect(annotationsOf(content)).toEqual(ANNOTATIONS);
  expect(withTermsFile(content).warnings).toEqual([
    { code: "incomplete_entries", message: expect.stringContaining(name) },
  ]);
});
