import type { Link } from "../../../core/alignment/symmetrise.ts";
import { Refusal } from "../../../core/base/refusal.ts";
import type { Langs } from "../../../core/base/test-set.ts";
import { NO_LIMITS } from "../../../core/formats/limits.ts";
import { Reading } from "../../../core/formats/reading.ts";
import { type PhrasePair, trainPhraseAligner } from "../../../core/term-banks/aligned-phrases.ts";
import { PSEUDO_TERM_WORDS } from "../../../core/term-banks/constraints/pseudo-terms.ts";
import { alignerOfLinks, readPharaoh } from "../../../core/term-banks/pharaoh.ts";
import { installedLanguages } from "../../serve/installation.ts";
import type { CorpusPair } from "./pair-stream.ts";
import { runWithProgress } from "./run-with-progress.ts";

type PairAligner = (pair: CorpusPair) => PhrasePair[];

/** Follows each pair's line of the file `alignments`, or without one learns from `pairs`. */
export async function alignerFor(pairs: CorpusPair[], langs: Langs, alignments?: string): Promise<PairAligner> {
  const mostWords = PSEUDO_TERM_WORDS;
  if (!alignments) {
    return runWithProgress("Aligning", (onProgress) =>
      trainPhraseAligner(pairs, installedLanguages(langs), { mostWords, onProgress }),
    );
  }
  // The file is streamed, so only the current pair's links are held.
  const current: Link[][] = [];
  const align = alignerOfLinks(current, installedLanguages(langs), { mostWords });
  return (pair) => {
    current[0] = linksOf(pair, alignments, langs);
    return align(pair, 0);
  };
}

function linksOf(pair: CorpusPair, name: string, langs: Langs): Link[] {
  if (!pair.links?.trim()) return [];
  try {
    return readPharaoh(new Reading({ name, bytes: Buffer.from(pair.links) }, langs, NO_LIMITS), [pair])[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.problems.map((problem) => ({ ...problem, line: pair.line })));
  }
}
