import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LIMITS, NO_LIMITS } from "../../../../core/formats/files/limits.ts";
import { readTestSet } from "../../../../library/index.ts";
import { codes, file, jsonl, langs, lines, numbered, output, problemsOf, sgml, whole, wmt26 } from "../examples.ts";

const refusalOf = (read) => codes(problemsOf(read))[0];
const LONG = numbered(["😀".repeat(100_000)]);
const fill = (piece) => piece.repeat(LIMITS.fileBytes / piece.length - 100);

test("a file may have 30,000 segments and any number of blank lines after them, but no more segments", () => {
  const texts = Array(30_000).fill("Un");
  expect(output(`${lines(texts)}\n\n`, numbered(texts)).lines).toHaveLength(30_000);
  expect(refusalOf(() => output(lines([...texts, "Un"]), numbered(texts)))).toBe("too_many_segments");
});

test("a translation may have 300,000 characters, counted as code points", () => {
  expect(output("😀".repeat(300_000), LONG).lines[0]).toHaveLength(600_000);
  expect(refusalOf(() => output("a".repeat(300_001), numbered(["a"])))).toBe("segment_too_long");
});

test("a reference may have 100,000 characters", () => {
  expect(whole(jsonl([{ references: ["a".repeat(100_000)] }])).testSet.segments).toHaveLength(1);
  expect(refusalOf(() => whole(jsonl([{ references: ["a".repeat(100_001)] }])))).toBe("segment_too_long");
});

test("a ligature counts as the characters that it is folded to", () => {
  expect(output("\uFDFA".repeat(16_666), LONG).lines).toHaveLength(1);
  expect(refusalOf(() => output("\uFDFA".repeat(16_667), numbered(["a"])))).toBe("segment_too_long");
});

test("a source and its references may have 20 MB together once unpacked, except offline", () => {
  const plain = file(lines(Array(200).fill("a".repeat(30_000))));
  const packed = { ...plain, bytes: gzipSync(plain.bytes) };
  const read = (references, options) => readTestSet({ langs, source: plain, references }, options).testSet;
  expect(read([plain, packed]).segments).toHaveLength(200);
  expect(refusalOf(() => read([plain, packed, packed]))).toBe("test_set_too_large");
  expect(read([plain, packed, packed], { limits: NO_LIMITS }).segments[0].references).toHaveLength(3);
});

test("a test set may have 20 files of references", () => {
  const read = (count) => readTestSet({ langs, references: Array(count).fill(file("Un")) }).testSet;
  expect(read(20).segments[0].references).toHaveLength(20);
  expect(refusalOf(() => read(21))).toBe("too_many_references");
});

test("a file past 10 MB is refused, except offline", () => {
  const text = "a".repeat(LIMITS.fileBytes + 1);
  expect(refusalOf(() => output(text))).toBe("file_too_large");
  expect(output(text, numbered(["b"]), { limits: NO_LIMITS }).lines).toEqual([text]);
});

const term = { source: "a", targets: ["b", "c"] };
test.each([
  ["name_too_long", { nameCharacters: 2 }, jsonl([{ doc: "long", references: ["a"] }])],
  ["segment_too_long", { segmentCharacters: 2 }, jsonl([{ references: ["a", "long"] }])],
  ["too_many_terms", { termForms: 3 }, jsonl([{ references: ["a"], terms: [term, term] }])],
  ["too_many_terms", { termForms: 1 }, sgml("refset", ['<term src="a" tgt="b|c">b</term>'])],
  ["too_many_terms", { termTags: 1 }, sgml("refset", ['<term src="a" tgt="b">b</term>'.repeat(2)])],
  ["too_many_entries", { glossaryEntries: 1 }, wmt26(["a", null, null], { glossary: { proper: [term, term] } })],
  ["too_many_conditions", { conditions: 1 }, jsonl([{ en: "a", fr: "b", proper: {}, noterm: {} }])],
])("a test set is refused as %s under %j", (code, limit, text) => {
  expect(whole(text).testSet.segments).toHaveLength(1);
  expect(refusalOf(() => whole(text, { limits: { ...LIMITS, ...limit } }))).toBe(code);
});

// Anything worse than linear would not finish on these.
test.each([
  ["empty lines", "too_many_segments", () => `${fill("\n")}a`],
  ["one line", "segment_too_long", () => fill("a")],
  ["nested JSON", "segment_too_long", () => `{"fr":${fill("[")}`],
  ["nested lists", "too_deep", () => `["a",${fill("[")}`],
  ["nested elements", "too_deep", () => `<dataset>${fill("<p>")}`],
  ["one XML segment", "segment_too_long", () => `<dataset><doc id="a"><hyp><seg id="1">${fill("a")}`],
  ["one row", "segment_too_long", () => `en\tfr\n${fill("a\t")}`],
  ["cells", "too_many_cells", () => `en\tfr\n${fill(`a${"\t".repeat(998)}\n`)}`],
  ["tags that never end", "invalid_sgml", () => `<tstset>\n${fill("<seg a='")}`],
  ["spaces in a tag", "invalid_sgml", () => `<tstset>\n<seg a${fill(" ")}>`],
  ["entities", "segment_too_long", () => `<tstset>\n<seg id="1">${fill("a&lt;")}</seg>`],
  ["comments that never end", "invalid_sgml", () => `<tstset>\n${fill("<!--")}`],
])("10 MB of %s is refused as %s", (_, code, text) => {
  expect(refusalOf(() => output(text()))).toBe(code);
});

test("a list of 400,000 bad items is one problem", () => {
  expect(problemsOf(() => whole(jsonl([{ references: Array(400_000).fill(1) }])))).toHaveLength(1);
});
