import { LIMITS } from "../../core/formats/files/limits.ts";
import * as write from "./files.ts";
import type { Shape } from "./invented-text.ts";

export interface Case {
  name: string;
  shape: Shape;
  /** The test set's files, by the field that they are sent in. */
  files: Partial<Record<"testset" | "source" | "terms", write.Writer>> & { references?: write.Writer[] };
  /** With neither an output nor a zip, only the import is measured. */
  output?: write.Writer;
  zip?: write.Writer;
  /** The output's condition, where the test set has several. */
  condition?: string;
  /** The files go through the site's forms, and not the API. */
  byPage?: true;
  /** The test set follows one of the same texts with no terms. */
  isNewVersion?: true;
  /** Once the output is scored, a corrected reference comes alone, as a dry run and then for good. */
  correction?: write.Writer;
  /** The caches are filled with open dictionaries, and not with test sets and pages. */
  amongDictionaries?: true;
}

const { segments } = LIMITS;
const output = write.padded(write.plainText("output"));
const [source, reference] = [write.plainText("source"), write.plainText("reference")];
const correction = write.plainText("output");
const jsonl = { testset: write.jsonl };
const texts = { source, references: [reference] };

// The numbers of words bring each file close to its limit. Swahili has no word forms here, which makes a case several
// times quicker. The cases that need most memory are in German, whose words have the most keys.
const plain = (words: number): Shape => ({ target: "sw", segments, words, terms: 0 });
const ANNOTATED: Shape = { ...plain(11), terms: 2 };
const LONGEST: Shape = { ...plain(37), sourceWords: 47 };
const GERMAN: Shape = { ...LONGEST, target: "de" };

export const CASES: Case[] = [
  { name: "JSONL", shape: ANNOTATED, files: jsonl, output },
  { name: "JSONL in Mongolian, the largest dictionary", shape: { ...ANNOTATED, target: "mn" }, files: jsonl, output },
  { name: "JSONL, after every dictionary", shape: ANNOTATED, files: jsonl, output, amongDictionaries: true },
  { name: "JSONL in Japanese", shape: { ...ANNOTATED, target: "ja", words: 13 }, files: jsonl, output },
  { name: "Longest segments", shape: { target: "sw", segments: 52, words: 10_000, terms: 600 }, files: jsonl, output },
  {
    name: "Longest Japanese segments",
    shape: { target: "ja", segments: 11, words: 40_000, terms: 600 },
    files: jsonl,
    output,
  },
  { name: "170,000 occurrences", shape: { target: "sw", segments: 10_000, words: 8, terms: 17 }, files: jsonl, output },
  {
    name: "SGML with 90,000 tags",
    shape: { ...plain(16), terms: 3, sourceWords: 33 },
    files: { source: write.sgml("source"), references: [write.sgml("reference")] },
    output: write.padded(write.sgml("output")),
  },
  {
    name: "WMT XML",
    shape: plain(19),
    files: { testset: write.wmtXml("source", "reference") },
    output: write.padded(write.wmtXml("output")),
  },
  {
    name: "WMT25, with a gzipped output",
    shape: ANNOTATED,
    files: { testset: write.wmt25 },
    output: write.gzipped(write.padded(write.wmt25Output)),
    condition: "proper",
  },
  {
    name: "WMT25 documents",
    shape: { target: "sw", segments: 80, words: 2000, terms: 0 },
    files: { testset: write.wmt25Documents },
    output: write.padded(write.wmt25Output),
    condition: "proper",
  },
  { name: "WMT26", shape: ANNOTATED, files: { testset: write.wmt26 }, output: write.padded(write.wmt26Output) },
  { name: "TMX", shape: plain(16), files: { testset: write.tmx } },
  { name: "TSV", shape: plain(22), files: { testset: write.tsv } },
  { name: "Four references", shape: plain(16), files: { source, references: Array(4).fill(reference) }, output },
  {
    name: "CSV glossary, by the pages",
    shape: LONGEST,
    files: { ...texts, terms: write.csvGlossary },
    output,
    byPage: true,
  },
  {
    name: "CSV glossary in Japanese",
    shape: { ...LONGEST, target: "ja", words: 47 },
    files: { ...texts, terms: write.csvGlossary },
    output,
  },
  { name: "JSON glossary", shape: LONGEST, files: { ...texts, terms: write.jsonGlossary } },
  { name: "TBX glossary", shape: LONGEST, files: { ...texts, terms: write.tbxGlossary } },
  { name: "XLSX glossary", shape: LONGEST, files: { ...texts, terms: write.xlsxGlossary } },
  {
    name: "Common terms, in German",
    shape: GERMAN,
    files: { ...texts, terms: write.wordList(400, 9000) },
    output,
  },
  { name: "Rare terms, in German", shape: GERMAN, files: { ...texts, terms: write.wordList(10_000, 100_000) }, output },
  { name: "A new version", shape: LONGEST, files: { ...texts, terms: write.wordList(400, 9000) }, isNewVersion: true },
  {
    name: "A correction, with common terms",
    shape: LONGEST,
    files: { ...texts, terms: write.wordList(400, 9000) },
    output,
    correction,
  },
  {
    name: "A correction, with rare terms",
    shape: LONGEST,
    files: { ...texts, terms: write.wordList(10_000, 100_000) },
    output,
    correction,
  },
  { name: "Stored zip, by the pages", shape: LONGEST, files: texts, zip: write.zipped(0), byPage: true },
  { name: "Deflated zip", shape: LONGEST, files: texts, zip: write.zipped(6) },
];
