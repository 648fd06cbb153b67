import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { createScorer, readTestSet } from "../../../library/index.ts";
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
  sgml,
  TEST_SET,
  WHOLE_TEST_SETS,
} from "./examples.ts";

const GLOSSARY = "en,fr\nvalve,vanne\nseal,joint\npump,pompe\nverify,vérifier\n";
const terms = file(GLOSSARY);
const docs = file(lines(["manual", "manual", "leaflet"]));
const plain = { source: file(lines(SOURCES)), references: [file(lines(REFERENCES))] };

function scoresOf(files, text = OUTPUTS.text) {
  const { testSet } = readTestSet({ langs, terms, docs, ...files });
  const scorer = createScorer(testSet, { matching: "inflected", tokenizer: "13a" });
  return scorer.scores(runThrough(scorer.measure([output(text, testSet).lines]))[0]);
}
const clean = scoresOf(plain);

test("the example has three of its four occurrences right", () => {
  expect(clean.term_accuracy).toBe(75);
});

test("a test set in SGML gives the scores of plain text", () => {
  const files = { source: file(sgml("srcset", SOURCES)), references: [file(sgml("refset", REFERENCES))] };
  expect(scoresOf(files)).toEqual(clean);
});

test.each(Object.entries(OUTPUTS))("an output in %s gives the scores of plain text", (_, text) => {
  expect(scoresOf({ testset: file(WHOLE_TEST_SETS.xml) }, text)).toEqual(clean);
});

describe.each(Object.entries(WHOLE_TEST_SETS))("a test set in %s", (format, text) => {
  const withCode = (code) => text.replace(/(?<=["\t])fr(?=["\n])/g, code);

  test("is told by its content", () => {
    expect(readTestSet({ langs, testset: file(text) })).toMatchObject({ format, warnings: [] });
  });

  test.each([
    ["as it is", text],
    ["with a byte order mark", `\uFEFF${text}`],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with no final newline", text.trimEnd()],
    ["with blank lines at both ends", `\n${text}\n \r\n\n`],
    ["with FR for fr", withCode(" FR ")],
    ["with fr-FR for fr", withCode("fr-FR")],
    ["with fr_XX for fr", withCode("fr_XX")],
  ])("gives the scores of plain text %s", (_, variant) => {
    expect(scoresOf({ testset: file(variant) })).toEqual(clean);
  });

  test("gives the scores of plain text gzipped", () => {
    expect(scoresOf({ testset: { name: "upload", bytes: gzipSync(text) } })).toEqual(clean);
  });

  test.runIf(format !== "jsonl")("is refused for another language pair", () => {
    const [{ message }] = problemsOf(() => readTestSet({ langs: { source: "en", target: "de" }, testset: file(text) }));
    expect(message).toContain("language pair");
  });
});

test.each(["tsv", "tmx", "xml"])("one file in %s may be source and reference, or either alone", (format) => {
  const both = file(WHOLE_TEST_SETS[format]);
  expect(scoresOf({ source: both, references: [both] })).toEqual(clean);
  expect(scoresOf({ references: [both] })).toEqual(clean);
  expect(scoresOf({ ...plain, source: both })).toEqual(clean);
  expect(scoresOf({ ...plain, references: [both] })).toEqual(clean);
});

test("a declared condition hands out the glossary's entries with each segment", () => {
  const { testSet } = readTestSet({ langs, ...plain, conditions: [{ name: "glossary", terms }, { name: "none" }] });
  expect(testSet.conditions.map(({ handout }) => handout.map(({ length }) => length))).toEqual([
    [1, 1, 2],
    [0, 0, 0],
  ]);
});

describe("an encoding that is named", () => {
  const windows = (text) => ({ name: "upload", bytes: Buffer.from(text, "latin1") });
  const encoding = "windows-1252";

  test("is that of a table", () => {
    const { testSet } = readTestSet({ langs, testset: windows(WHOLE_TEST_SETS.tsv) }, { encoding });
    expect(testSet.segments.flatMap(({ references }) => references)).toEqual(REFERENCES);
  });

  test("is the glossary's alone where there is one", () => {
    const read = readTestSet({ langs, ...plain, terms: windows(GLOSSARY) }, { encoding });
    expect(read).toEqual(readTestSet({ langs, ...plain, terms }));
    expect(read.findings.neverFound).toEqual(["verify"]);
  });

  test("is as strict as UTF-8", () => {
    expect(problemsOf(() => output("Un\n\u0080", TEST_SET, { encoding: "euc-jp" }))).toEqual([
      problem("wrong_encoding", 2, "not euc-jp"),
    ]);
  });

  test("must be one that exists", () => {
    expect(codes(problemsOf(() => output(OUTPUTS.text, TEST_SET, { encoding: "ansi" })))).toEqual(["unknown_encoding"]);
  });
});
