/** Runs the aligner for the `terms` commands, with a progress bar. */
import { setImmediate } from "node:timers/promises";
import type { Link } from "../../../core/alignment/links.ts";
import { Refusal } from "../../../core/base/refusal.ts";
import type { Steps } from "../../../core/base/steps.ts";
import type { Langs } from "../../../core/base/test-set.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import {
  alignerOfLinks,
  type PhrasePair,
  readPharaoh,
  trainPhraseAligner,
} from "../../../core/term-banks/aligned-phrases.ts";
import { PSEUDO_TERM_WORDS } from "../../../core/term-banks/constraints.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { withProgressBar } from "../../terminal/progress-bar.ts";
import type { CorpusPair } from "./parallel-text.ts";

type PairAligner = (pair: CorpusPair) => PhrasePair[];

/** The aligner follows each pair's line of the file `alignments`. Without that file it is trained on `pairs`. */
export async function alignerFor(pairs: CorpusPair[], langs: Langs, alignments?: string): Promise<PairAligner> {
  const mostWords = PSEUDO_TERM_WORDS;
  if (!alignments) {
    return runWithProgress("Aligning", (onProgress) =>
      trainPhraseAligner(pairs, installedLanguages(langs), { mostWords, onProgress }),
    );
  }
  const align = alignerOfLinks(installedLanguages(langs), mostWords);
  return (pair) => align(pair, linksOf(pair, alignments, langs)) ?? [];
}

/** The file is streamed, so each line is read as a file of its own, and a refusal is then given its real line. */
function linksOf(pair: CorpusPair, name: string, langs: Langs): Link[] {
  if (!pair.links?.trim()) return [];
  try {
    return readPharaoh(new Reading({ name, bytes: Buffer.from(pair.links) }, langs, NO_LIMITS), [pair])[0];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(error.problems.map((problem) => ({ ...problem, line: pair.line })));
  }
}

const TOTAL = 100;
const STEPS_BETWEEN_PAUSES = 500;

/** Runs work that reports its progress. It pauses now and then, since the bar is drawn by a timer. */
export function runWithProgress<Result>(
  label: string,
  start: (onProgress: (share: number) => void) => Steps<Result>,
): Promise<Result> {
  return withProgressBar(label, TOTAL, async (bar) => {
    let done = 0;
    const steps = start((share) => {
      done = share;
    });
    for (let taken = 1; ; taken++) {
      const step = steps.next();
      if (step.done) {
        bar.update(TOTAL);
        return step.value;
      }
      if (taken % STEPS_BETWEEN_PAUSES > 0) continue;
      bar.update(Math.floor(done * TOTAL));
      await setImmediate();
    }
  });
}
