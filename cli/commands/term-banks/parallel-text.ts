/** Reads the parallel text of the `terms` commands: whole, or as a stream for corpora that do not fit in memory. */

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "../../../core/base/refusal.ts";
import { allSegments, hasReferences, type Langs } from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { markedEncoding } from "../../../core/formats/files/input-file.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { readTestSet } from "../../../core/formats/test-set.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import type { SentencePair } from "../../../core/term-banks/aligned-phrases.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { openTestSet } from "../../terminal/files.ts";
import { causeOf, Failure, note } from "../../terminal/terminal.ts";

export interface ParallelTextOptions {
  langs: string;
  source?: string;
  reference?: string;
  tmx?: string;
}

export interface ParallelText {
  langs: Langs;
  /** There is a pair for each line or TMX unit. A line with no translation has an empty target. */
  pairs: SentencePair[];
}

/** The text is read as a test set, but these warnings do not matter where nothing is scored. */
const ABOUT_SCORING = new Set(["unscored_segments", "empty_references", "decomposed_references"]);

export function readParallelText({ langs: pair, source, reference, tmx }: ParallelTextOptions): ParallelText {
  const langs = parseLangs(pair);
  const paths = {
    langs: pair,
    testset: tmx === undefined ? undefined : [tmx],
    source,
    reference: reference === undefined ? [] : [reference],
  };
  const { testSet, warnings } = readTestSet({ langs, ...openTestSet(paths) }, installedLanguages(langs), {
    limits: NO_LIMITS,
  });
  if (!hasReferences(testSet)) {
    throw new Refusal({ code: "missing_reference", message: "The text has no translations. Give a parallel text." });
  }
  for (const { code, message } of warnings) if (!ABOUT_SCORING.has(code)) note(`warning: ${message}`);
  const pairs = allSegments(testSet).map((segment) => ({
    source: segment.source,
    target: "references" in segment ? segment.references[0] : "",
  }));
  return { langs, pairs };
}

export interface CorpusPair extends SentencePair {
  /** Lines count from 1. In a TMX file this counts the units. */
  line: number;
  /** This is the pair's line of the `--alignments` file. */
  links?: string;
}

export interface CorpusOptions extends ParallelTextOptions {
  alignments?: string;
}

const PAIRS_BETWEEN_NOTES = 100_000;

/** Each text of a pair is one line, with its line end. Only a TMX file is read whole. Progress goes to stderr. */
export async function* streamPairs(options: CorpusOptions): AsyncGenerator<CorpusPair> {
  const { source, reference, alignments } = options;
  const pairs =
    source && reference
      ? pairsOf([source, reference].map(linesOfFile), alignments)
      : readPairs(options, (text) => `${text.replace(/\r?\n|\r/g, " ")}\n`);
  for await (const pair of pairs) {
    if (pair.line % PAIRS_BETWEEN_NOTES === 0) note(`${count(pair.line, "pair")} so far`);
    yield pair;
  }
}

/** Reads the whole text first, and so takes any format that a test set can have. */
export function readPairs(options: CorpusOptions, shape = (text: string): string => text): AsyncGenerator<CorpusPair> {
  const { pairs } = readParallelText(options);
  const name = String(options.tmx ?? options.source);
  const sides = (["source", "target"] as const).map((side) => pairs.values().map((pair) => shape(pair[side])));
  return pairsOf(
    sides.map((lines) => ({ name, lines })),
    options.alignments,
  );
}

async function* pairsOf(sides: NamedLines[], alignments?: string): AsyncGenerator<CorpusPair> {
  let line = 0;
  for await (const [source, target, links] of streamInStep(alignments ? [...sides, linesOfFile(alignments)] : sides)) {
    yield { source, target, links, line: ++line };
  }
}

interface NamedLines {
  name: string;
  lines: Iterator<string, undefined> | AsyncIterator<string, undefined>;
}

function linesOfFile(path: string): NamedLines {
  return { name: path, lines: streamLines(path) };
}

/** Yields the lines of a file, each with its line end, so that joining them gives the file. Only LF ends a line. */
async function* streamLines(path: string): AsyncGenerator<string, undefined> {
  const file = createReadStream(path);
  // An error in the pipeline is thrown where its last stream is read.
  const bytes = path.endsWith(".gz") ? pipeline(file, createGunzip(), () => {}) : file;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = "";
  try {
    for await (const chunk of bytes) {
      const encoding = decoder?.encoding ?? markedEncoding(chunk) ?? "utf-8";
      // What is written from these lines is UTF-8, so only that encoding's mark is kept.
      decoder ??= new TextDecoder(encoding, { fatal: true, ignoreBOM: encoding === "utf-8" });
      const [first, ...others] = decoder.decode(chunk, { stream: true }).split("\n");
      rest += first;
      for (const next of others) {
        yield `${rest}\n`;
        rest = next;
      }
    }
    rest += decoder?.decode() ?? "";
  } catch (error) {
    throw new Failure(`Cannot read ${path}: ${causeOf(error)}.`);
  }
  if (rest) yield rest;
}

/** Yields the first line of each file, then the second of each, and so on. A file may end in extra blank lines. */
async function* streamInStep(files: NamedLines[]): AsyncGenerator<string[]> {
  try {
    let read = 0;
    for (;;) {
      const row = await Promise.all(files.map(async ({ lines }) => (await lines.next()).value));
      const lines = row.filter((line) => line !== undefined);
      if (lines.length === 0) return;
      if (lines.length === files.length) {
        read++;
        yield lines;
        continue;
      }
      const longer = files.find((_, index) => row[index]?.trim())?.name;
      if (longer) {
        const ended = files[row.indexOf(undefined)].name;
        throw new Failure(`${ended} ends after ${count(read, "line")}, and ${longer} goes on. They must be parallel.`);
      }
    }
  } finally {
    await Promise.all(files.map(({ lines }) => lines.return?.()));
  }
}
