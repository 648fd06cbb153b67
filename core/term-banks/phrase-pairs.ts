import type { Link } from "../alignment/symmetrise.ts";
import type { Span } from "../base/test-set.ts";
import type { Word } from "./words.ts";

export interface PhrasePair {
  /** In the original texts. */
  sourceSpan: Span;
  targetSpan: Span;
  /** The stems, with spaces between. Inflections of a phrase have the same key. */
  sourceKey: string;
  targetKey: string;
}

/** Of a phrase, not counting its function words. */
export const MOST_WORDS = 5;

/** In characters. What is longer is an address or a code. */
const LONGEST_PHRASE = 200;

/** A number is no term, and nor is a lone letter of an alphabet. */
const WORDLIKE = /\p{Lo}|\p{L}.|.\p{L}/u;

/** For each word, the first and the last position that it is linked to. */
class Reach {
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
 * The pairs of phrases that are linked to each other and to nothing else, and that could be terms. They come by
 * their start in the source, shortest first, and may overlap. Only links between content words count: an aligner
 * often ties an article to its noun, and "vaccine" with "le vaccin" is still a case of "vaccin".
 */
export function phrasePairs(source: Word[], target: Word[], links: Link[], mostWords = MOST_WORDS): PhrasePair[] {
  const ofSource = new Reach(source.length);
  const ofTarget = new Reach(target.length);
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
