import { describe, expect, test } from "vitest";
import { readTestSet } from "../../../../library/index.ts";
import { jsonl } from "../examples.ts";
import {
  annotationsOf,
  codes,
  file,
  LISTS,
  plainFiles,
  problem,
  problemsOf,
  REFERENCES,
  SOURCES,
  withTermsFile,
} from "./examples.ts";

describe.each(Object.entries(LISTS))("a %s list", (_, list) => {
  test("gives each term to its segment, even where the reference lacks it", () => {
    expect(annotationsOf(list)).toMatchObject([
      [{ source: "valve", targets: ["vanne"] }],
      [],
      [
        { source: "valves", targets: ["soupape"] },
        { source: "oil seal", targets: ["joint"] },
      ],
    ]);
  });

  test.each([
    ["a byte order mark and CRLF", `\uFEFF${list.replaceAll("\n", "\r\n")}`],
    ["no final newline", list.trimEnd()],
    ["blank lines at the end", `${list}\n\n`],
    ["regions and capitals in keys", list.replaceAll('"fr"', '"FR-fr "')],
    ["an empty line for no terms", list.replace("[]", "")],
  ])("is the same with %s", (_, text) => {
    expect(annotationsOf(text)).toEqual(annotationsOf(list));
  });

  test("with a line too few is refused with both counts", () => {
    const short = list.split("\n").toSpliced(1, 1).join("\n");
    expect(problemsOf(() => withTermsFile(short))).toEqual([
      problem("segment_count", undefined, "has 2 segments, but the test set has 3"),
    ]);
  });

  test("needs no source", () => {
    const { testSet } = readTestSet({ ...plainFiles(), source: undefined, terms: file(list) });
    expect(testSet.segments[0].terms).toEqual([{ source: "valve", targets: ["vanne"] }]);
  });

  test("does not double a term that the test set annotates already", () => {
    const terms = [[{ source: "Valve", targets: ["clapet"] }], [], []];
    const testset = file(
      jsonl(SOURCES.map((source, index) => ({ source, references: [REFERENCES[index]], terms: terms[index] }))),
    );
    const { testSet, warnings } = readTestSet({ langs: plainFiles().langs, testset, terms: file(list) });
    expect(testSet.segments.map((segment) => segment.terms.length)).toEqual([1, 0, 2]);
    expect(codes(warnings)).toEqual(["terms_added"]);
  });
});

test("tags give their spans in the test set's source, however the white space differs", () => {
  const spans = annotationsOf(LISTS.automotive)[2].map(({ sourceSpan }) => SOURCES[2].slice(...sourceSpan));
  expect(spans).toEqual(["valves", "oil seal"]);
});

test.each([
  ["a cut-off line", LISTS.WMT23.replace('"joint"}]', '"jo'), problem("invalid_json", 3, "cut off")],
  ["another language pair", LISTS.WMT23.replaceAll('"fr"', '"de"'), problem("wrong_language", 1, '"de"')],
  ["another source", LISTS.automotive.replace("noisy", "quiet"), problem("source_mismatch", 2)],
])("a list with %s is refused", (_, text, expected) => {
  expect(problemsOf(() => withTermsFile(text))).toEqual([expected]);
});

test("a control character in a tagged line moves no span", () => {
  expect(annotationsOf(LISTS.automotive.replace("Close", "Close\u0001"))[0][0].sourceSpan).toEqual([10, 15]);
});

test.each([
  ["a null target", LISTS.WMT23.replace('"vanne"', "null")],
  ["an object for a target", LISTS.WMT23.replace('"vanne"', "{}")],
  ["a misspelt language", LISTS.WMT23.replace('"fr"', '"frr"')],
  ["a blank target", LISTS.automotive.replace("vanne", "")],
  ["an unclosed tag", LISTS.automotive.replace("<\\t>", "")],
])("a term with %s costs only itself, and is named", (_, text) => {
  expect(annotationsOf(text).map(({ length }) => length)).toEqual([0, 0, 2]);
  expect(withTermsFile(text).warnings).toEqual([
    { code: "incomplete_entries", message: expect.stringContaining('"valve" on line 1') },
  ]);
});
