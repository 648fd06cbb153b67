/**
 * Finds the pairs of phrases that translate each other in a sentence pair, by our own word aligner or by the links of
 * another. Term candidates and pseudo-terms are both made from them.
 */
import { type Link, linksBetweenWords, parsePharaohLink } from "../alignment/links.ts";
import { ROUNDS, trainWordAligner } from "../alignment/word-aligner.ts";
import { Vocabulary, type Word, wordSplitter } from "../alignment/words.ts";
import type { Steps } from "../base/steps.ts";
import type { Span } from "../base/test-set.ts";
import { count, quote } from "../base/wording.ts";
import { linesOf } from "../formats/files/lines.ts";
import type { Reading } from "../formats/files/reading.ts";
import type { Languages } from "../language/language.ts";
import { splitOnWhiteSpace } from "../language/white-space.ts";

export interface PhrasePair {
  /** The spans are in the original texts. */
  sourceSpan: Span;
  targetSpan: Span;
  /** A key is the phrase's stems with spaces between, so its inflections have the same key. */
  sourceKey: string;
  targetKey: string;
}

export interface SentencePair {
  source: string;
  target: string;
}

/** Aligning costs the product of the two lengths, so a pair with more words on a side is left out. */
export const LONGEST_SENTENCE = 500;

/** An aligner gives a pair's phrases, or none if the pair is too long. It need not have been trained on the pair. */
type PhraseAligner = (pair: SentencePair) => PhrasePair[];

export interface AlignerOptions {
  /** A phrase may have this many words, not counting its function words. */
  mostWords?: number;
  /** This is called with the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** This is called with the index of each pair that is left out for its length. */
  onTooLong?: (index: number) => void;
}

/** Splitting the text into words takes about this share of the time to train. */
const SPLITTING_SHARE = 0.2;

function isTooLong(source: Word[], target: Word[]): boolean {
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

/** Follows the links of another aligner, which count white-space tokens. It gives nothing for a pair that is too long. */
export function alignerOfLinks(
  languages: Languages,
  mostWords?: number,
): (pair: SentencePair, links: Link[]) => PhrasePair[] | undefined {
  const [splitSource, splitTarget] = [languages.source, languages.target].map(wordSplitter);
  return (pair, links) => {
    const source = { text: pair.source, words: splitSource(pair.source) };
    const target = { text: pair.target, words: splitTarget(pair.target) };
    if (isTooLong(source.words, target.words)) return undefined;
    return phrasePairs(source.words, target.words, linksBetweenWords(links, source, target), mostWords);
  };
}

/** Reads a line such as `0-0 1-2` for each pair. The numbers count the texts' white-space tokens from 0. */
export function readPharaoh(reading: Reading, pairs: readonly SentencePair[]): Link[][] {
  const lines = Array.from(linesOf(reading.text));
  // Blank lines at the end of the text are no sentence pairs, but an aligner answers them too.
  while (lines.length > pairs.length && !lines[lines.length - 1].text.trim()) lines.pop();
  if (lines.length !== pairs.length) {
    const message = `The file has ${count(lines.length, "line")}, but the text has ${count(pairs.length, "sentence pair")}. Give a line for each pair, and an empty one where nothing is aligned.`;
    reading.refuse("segment_count", message);
  }
  const links = lines.map(({ text, line }) => readLine(reading, text, line, pairs[line - 1]));
  reading.refuseIfReported();
  return links;
}

function readLine(reading: Reading, text: string, line: number, pair: SentencePair): Link[] {
  const [sources, targets] = [pair.source, pair.target].map((side) => splitOnWhiteSpace(side).length);
  const links: Link[] = [];
  for (const item of splitOnWhiteSpace(text)) {
    const link = parsePharaohLink(item);
    if (link && link[0] < sources && link[1] < targets) {
      links.push(link);
      continue;
    }
    const message =
      link === undefined
        ? `${quote(item)} is not a link. Write a source index, a hyphen and a target index, such as 0-2.`
        : `The link ${quote(item)} is out of range: the source has ${count(sources, "token")} and the target ${targets}. Count from 0 at white space, with the source first, and give the same text that was aligned.`;
    reading.report("invalid_alignment", message, line);
    break;
  }
  return links;
}

/** A phrase may have this many words by default, not counting its function words. */
const MOST_WORDS = 5;

/** A phrase with more characters than this is a web address or a code. */
const LONGEST_PHRASE = 200;

/** A number is no term, and nor is a lone letter of an alphabet. */
const WORDLIKE = /\p{Lo}|\p{L}.|.\p{L}/u;

/** Holds, for each word of a sentence, the first and the last position that it is linked to. */
class LinkRanges {
  readonly first: number[];
  readonly last: number[];

  constructor(words: number) {
    this.first = new Array(words).fill(Infinity);
    this.last = new Array(words).fill(-1);
  }

  add(from: number, to: number): void {
    this.first[from] = Math.min(this.first[from], to);
    this.last[from] = Math.max(this.last[from], to);
  }

  staysWithin(from: number, to: number, first: number, last: number): boolean {
    for (let word = from; word <= to; word++) if (this.first[word] < first || this.last[word] > last) return false;
    return true;
  }
}

/**
 * Gives the pairs of phrases that are linked to each other and to nothing else, and that could be terms. They come by
 * their start in the source, shortest first, and may overlap. Only links between content words count: an aligner
 * often ties an article to its noun, and "vaccine" with "le vaccin" is still a case of "vaccin".
 */
function phrasePairs(source: Word[], target: Word[], links: Link[], mostWords = MOST_WORDS): PhrasePair[] {
  const ofSource = new LinkRanges(source.length);
  const ofTarget = new LinkRanges(target.length);
  for (const [i, j] of links) {
    if (source[i].kind !== "content" || target[j].kind !== "content") continue;
    ofSource.add(i, j);
    ofTarget.add(j, i);
  }

  const pairs: PhrasePair[] = [];
  for (let start = 0; start < source.length; start++) {
    if (ofSource.last[start] < 0) continue;
    let first = Infinity;
    let last = -1;
    for (let end = start; end < source.length && fits(source, start, end, mostWords); end++) {
      if (ofSource.last[end] < 0) continue;
      first = Math.min(first, ofSource.first[end]);
      last = Math.max(last, ofSource.last[end]);
      if (!fits(target, first, last, mostWords)) break;
      if (!ofTarget.staysWithin(first, last, start, end)) continue;
      const sourceKey = keyOf(source, start, end);
      const targetKey = keyOf(target, first, last);
      if (!WORDLIKE.test(sourceKey) || !WORDLIKE.test(targetKey)) continue;
      pairs.push({
        sourceSpan: [source[start].start, source[end].end],
        targetSpan: [target[first].start, target[last].end],
        sourceKey,
        targetKey,
      });
    }
  }
  return pairs;
}

function fits(words: Word[], first: number, last: number, mostWords: number): boolean {
  if (words[last].end - words[first].start > LONGEST_PHRASE) return false;
  let content = 0;
  for (let index = first; index <= last; index++) {
    const { kind } = words[index];
    if (kind === "punctuation" || (kind === "content" && ++content > mostWords)) return false;
  }
  return true;
}

function keyOf(words: Word[], first: number, last: number): string {
  return words
    .slice(first, last + 1)
    .map(({ key }) => key)
    .join(" ");
}
