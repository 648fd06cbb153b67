import { zipSync } from "fflate";
import { joinLines } from "../../core/formats/containers/lines.ts";
import { LIMITS } from "../../core/formats/limits.ts";
import { type InventedSegment, inventSegments, type Language, type Shape, wordOf } from "./invented-text.ts";

/** Files by the field that they are sent in: `testset`, `source`, `reference`, `terms`, and `output` or `zip`. */
type Files = Record<string, string | Uint8Array>;

export interface Case {
  name: string;
  shape: Shape;
  files(segments: InventedSegment[], target: Language): Files;
}

const SEGMENTS_PER_DOCUMENT = 30;

const docOf = (index: number): string => `doc${Math.floor(index / SEGMENTS_PER_DOCUMENT)}`;

/** Each line is repeated until the file, or the line, is as long as it may be. */
function longestOutput(segments: InventedSegment[]): string {
  const room = Math.floor(LIMITS.fileBytes / segments.length) - 1;
  const lines = segments.map(({ output }) => {
    const characters = Math.min((room * output.length) / Buffer.byteLength(output) - 6, LIMITS.segmentCharacters);
    return output.padEnd(characters, ` ${output.slice(0, -1)}`).slice(0, characters);
  });
  return joinLines(lines);
}

function jsonl(segments: InventedSegment[]): Files {
  const lines = segments.map(({ source, reference, terms }, index) =>
    JSON.stringify({
      doc: docOf(index),
      source: source.slice(0, LIMITS.segmentCharacters),
      references: [reference],
      terms,
    }),
  );
  return { testset: joinLines(lines), output: longestOutput(segments) };
}

function plainText(segments: InventedSegment[]): Files {
  return {
    source: joinLines(segments.map(({ source }) => source)),
    reference: joinLines(segments.map(({ reference }) => reference)),
    output: longestOutput(segments),
  };
}

/** Its terms are the rarer words, so that the occurrences stay within their limit. */
function withGlossary(segments: InventedSegment[], target: Language): Files {
  const rows = Array.from({ length: LIMITS.glossaryEntries }, (_, index) => {
    const number = 40_000 + index;
    const entry = (language: Language): string =>
      (index % 4 === 0 ? [number] : [number, index, number + 1]).map((each) => wordOf(each, language)).join(" ");
    return `${entry("en")},${entry(target)}`;
  });
  return { ...plainText(segments), terms: joinLines([`en,${target}`, ...rows]) };
}

function sgml(segments: InventedSegment[]): Files {
  const file = (set: string, textOf: (segment: InventedSegment) => string): string => {
    const lines = segments.map((segment, index) => `<seg id="${index + 1}">${textOf(segment)}</seg>`);
    return joinLines([`<${set}>`, '<doc docid="all">', ...lines, "</doc>", `</${set}>`]);
  };
  const tagged = ({ reference, terms }: InventedSegment): string =>
    [
      ...terms.map(({ source, targets: [form] }) => `<term src="${source}" tgt="${form}">${form}</term>`),
      reference,
    ].join(" ");
  return {
    source: file("srcset", ({ source }) => source),
    reference: file("refset", tagged),
    output: longestOutput(segments),
  };
}

function withZip(segments: InventedSegment[], target: Language): Files {
  const { output, ...testSet } = jsonl(segments);
  const bytes = Buffer.from(output);
  const names = Array.from({ length: Math.floor(LIMITS.zipBytes / bytes.length) }, (_, n) => `s${n}.en${target}.txt`);
  return { ...testSet, zip: zipSync(Object.fromEntries(names.map((name) => [name, bytes])), { level: 0 }) };
}

const { segments } = LIMITS;

/** The numbers of words bring the largest file of each test set close to 10 MB. */
export const CASES: Case[] = [
  { name: "30,000 segments", shape: { target: "de", segments, words: 11, terms: 2 }, files: jsonl },
  { name: "170,000 occurrences", shape: { target: "de", segments: 10_000, words: 8, terms: 17 }, files: jsonl },
  { name: "90,000 tags in SGML", shape: { target: "de", segments, words: 16, terms: 3 }, files: sgml },
  { name: "Longest segments", shape: { target: "de", segments: 105, words: 5000, terms: 300 }, files: jsonl },
  { name: "Japanese", shape: { target: "ja", segments, words: 13, terms: 2 }, files: jsonl },
  { name: "Longest Japanese segments", shape: { target: "ja", segments: 46, words: 20_000, terms: 300 }, files: jsonl },
  { name: "Largest glossary", shape: { target: "de", segments, words: 35, terms: 0 }, files: withGlossary },
  { name: "Largest zip", shape: { target: "de", segments, words: 11, terms: 2 }, files: withZip },
];

export function filesOf({ shape, files }: Case): Files {
  return files(inventSegments(shape), shape.target);
}
