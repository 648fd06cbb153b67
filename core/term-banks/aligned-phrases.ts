import { ROUNDS, trainWordAligner } from "../alignment/word-aligner.ts";
import type { Steps } from "../base/steps.ts";
import type { Languages } from "../language/language.ts";
import { type PhrasePair, phrasePairs } from "./phrase-pairs.ts";
import { Vocabulary } from "./vocabulary.ts";
import { type Word, wordSplitter } from "./words.ts";

export type { PhrasePair };

export interface SentencePair {
  source: string;
  target: string;
}

/** Aligning costs the product of the two lengths, so a pair with more words on a side is left out. */
export const LONGEST_SENTENCE = 500;

/** Gives a pair's aligned phrases, or none if it is too long. The pair need not have been among those trained on. */
export type PhraseAligner = (pair: SentencePair) => PhrasePair[];

export interface AlignerOptions {
  /** Of a phrase, not counting its function words. */
  mostWords?: number;
  /** Told the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Told the index of each pair that is left out for its length. */
  onTooLong?: (index: number) => void;
}

/** Of the time to train, roughly. */
const SPLITTING_SHARE = 0.2;

export function isTooLong(source: Word[], target: Word[]): boolean {
  return Math.max(source.length, target.length) > LONGEST_SENTENCE;
}

/** Learns to align words by their stems, which makes the most of a small corpus. */
export function* trainPhraseAligner(
  pairs: readonly SentencePair[],
  languages: Languages,
  { mostWords, onProgress, onTooLong }: AlignerOptions = {},
): Steps<PhraseAligner> {
  const [splitSource, splitTarget] = [languages.source, languages.target].map(wordSplitter);
  const [sourceStems, targetStems] = [new Vocabulary(), new Vocabulary()];
  const sources: Int32Array[] = [];
  const targets: Int32Array[] = [];
  for (const [index, pair] of pairs.entries()) {
    const [source, target] = [splitSource(pair.source), splitTarget(pair.target)];
    if (isTooLong(source, target)) onTooLong?.(index);
    else if (source.length > 0 && target.length > 0) {
      sources.push(new Int32Array(source.map(({ key }) => sourceStems.add(key))));
      targets.push(new Int32Array(target.map(({ key }) => targetStems.add(key))));
    }
    onProgress?.((SPLITTING_SHARE * index) / pairs.length);
    yield;
  }

  let rounds = 0;
  const align = yield* trainWordAligner(
    { sentences: sources, vocabularySize: sourceStems.size },
    { sentences: targets, vocabularySize: targetStems.size },
    () => onProgress?.(SPLITTING_SHARE + ((1 - SPLITTING_SHARE) * ++rounds) / (2 * ROUNDS)),
  );

  return (pair) => {
    const [source, target] = [splitSource(pair.source), splitTarget(pair.target)];
    if (isTooLong(source, target)) return [];
    const links = align(
      new Int32Array(source.map(({ key }) => sourceStems.find(key))),
      new Int32Array(target.map(({ key }) => targetStems.find(key))),
    );
    return phrasePairs(source, target, links, mostWords);
  };
}
