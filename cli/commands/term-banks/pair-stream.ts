import type { SentencePair } from "../../../core/term-banks/aligned-phrases.ts";
import { linesOfFile, type NamedLines, streamInStep } from "./line-stream.ts";
import { readParallelText } from "./parallel-text.ts";
import type { ParallelTextOptions } from "./parallel-text-options.ts";

export interface CorpusPair extends SentencePair {
  /** Counted from 1. In a TMX it counts the units. */
  line: number;
  /** Its line of `--alignments`. */
  links?: string;
}

export interface CorpusOptions extends ParallelTextOptions {
  alignments?: string;
}

/** Each side is one line, with its line end. Only a TMX is read whole. */
export function streamPairs(options: CorpusOptions): AsyncGenerator<CorpusPair> {
  const { source, reference, alignments } = options;
  if (source && reference) return pairsOf([source, reference].map(linesOfFile), alignments);
  return readPairs(options, (text) => `${text.replace(/\r?\n|\r/g, " ")}\n`);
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
