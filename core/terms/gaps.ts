/**
 * Finds where an output has what the reference says with a term, as section 3.3.4 of the CoTERM paper does: the term is
 * blanked in the reference, the rest is aligned with the output, and the words on either side frame a gap.
 */
import { countBelow } from "../base/binary-search.ts";
import type { Token } from "../language/language.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { overlap, type Stretch, spanOf, wholeTokens } from "./stretch.ts";

export const MOST_EXTRA_WORDS = 3;
/** A rendering is stored with each miss, so a few endless words must not pass for one. */
export const MOST_CHARACTERS = 300;
const LEAST_SHARED_STEMS = 1 / 5;
/** Up to this many misses times tokens, each miss is aligned alone. A long document masks them all in one alignment. */
const MOST_WORK_ALONE = 4000;

/** Where the output has what the reference says with a term, and how many words the reference takes for it. */
export interface TermGap {
  /** It has no punctuation or function word at either end, and is empty where nothing else is left. */
  gap: Stretch;
  words: number;
}

/** Finds the places of the terms that one segment of an output missed. */
export class Gaps {
  readonly #terms: SegmentTerms;
  readonly #output: MatchedText;
  readonly #stems: IndexedStems;
  readonly #soughtByTerm: Map<string, number[]>;
  readonly #places = new Map<number, TermGap>();

  constructor(terms: SegmentTerms, output: MatchedText) {
    this.#terms = terms;
    this.#output = output;
    this.#stems = indexStems(output.tokens.map(({ stem }) => stem));

    // The matched occurrences of a missed term are placed too: see `placeOf`.
    const { dues } = terms;
    const missed = new Set(dues.filter((_, index) => !output.matches[index]).map(({ term }) => term));
    const sought = [...dues.keys()].filter((index) => missed.has(dues[index].term));
    this.#soughtByTerm = Map.groupBy(sought, (index) => dues[index].term);
    for (const [reference, occurrences] of Map.groupBy(sought, (index) => terms.inReference(index)?.reference)) {
      if (!reference) continue;
      const alone = occurrences.length * reference.tokens.length <= MOST_WORK_ALONE;
      for (const masked of alone ? occurrences.map((index) => [index]) : [occurrences]) this.#align(reference, masked);
    }
  }

  #align({ tokens, matches }: MatchedText, occurrences: number[]): void {
    const masks = occurrences.flatMap((index) => (matches[index] ? [{ index, ...wholeTokens(matches[index]) }] : []));
    const stems: (string | undefined)[] = tokens.map(({ stem }) => stem);
    for (const { from, to } of masks) stems.fill(undefined, from, to);

    const others = new Set<string>();
    for (let at = 0; at < tokens.length; at++)
      if (tokens[at].isWord && stems[at] !== undefined) others.add(tokens[at].stem);
    let shared = 0;
    for (const stem of others) if (this.#stems.places.has(stem)) shared++;
    if (shared === 0 || shared / others.size < LEAST_SHARED_STEMS) return;

    const gapAt = new Array<Stretch>(tokens.length);
    for (const { reference, output } of gapsAroundMasks(stems, this.#stems)) {
      gapAt.fill(this.#trim(output), reference.from, reference.to);
    }
    for (const { index, from, to } of masks) {
      this.#places.set(index, { gap: gapAt[from], words: stemsOfWords(tokens.slice(from, to)).length });
    }
  }

  /** Drops punctuation and function words from both ends. */
  #trim({ from, to }: Stretch): Stretch {
    const { functionWords } = this.#terms.language;
    const isContent = ({ isWord, text }: Token): boolean => isWord && !functionWords.has(text);
    const tokens = this.#output.tokens.slice(from, to);
    const first = tokens.findIndex(isContent);
    return first < 0 ? { from, to: from } : { from: from + first, to: from + tokens.findLastIndex(isContent) + 1 };
  }

  /**
   * A term's matches go to its occurrences from the left, so a miss may find in its own place a right rendering
   * that was credited to an earlier occurrence. The wrong one then stands in that occurrence's place.
   */
  placeOf(miss: number): TermGap | undefined {
    const { dues } = this.#terms;
    for (let occurrence = miss; ; ) {
      const place = this.#places.get(occurrence);
      if (!place) return undefined;
      const credited = this.#soughtByTerm.get(dues[miss].term)?.find((index) => {
        const match = this.#output.matches[index];
        return match && overlap(match, place.gap);
      });
      // Each place explains one miss at most, which also ends the walk.
      this.#places.delete(occurrence);
      if (credited === undefined) return place;
      occurrence = credited;
    }
  }
}

/** Judges a miss by its gap alone. */
export function outcomeAt(place: TermGap | undefined, { text, tokens }: MatchedText): Outcome {
  if (!place) return { kind: "unknown" };
  const { gap, words } = place;
  if (gap.from === gap.to) return { kind: "omitted" };
  const span = spanOf(gap, tokens);
  const stems = stemsOfWords(tokens.slice(gap.from, gap.to));
  if (span[1] - span[0] > MOST_CHARACTERS || stems.length > words + MOST_EXTRA_WORDS) return { kind: "unknown" };
  return { kind: "wrong", text: text.slice(...span), rendering: stems.join(" "), span };
}

function stemsOfWords(tokens: readonly Token[]): string[] {
  return tokens.filter(({ isWord }) => isWord).map(({ stem }) => stem);
}

/** The stems of an output, and the places of each. */
interface IndexedStems {
  stems: readonly string[];
  places: Map<string | undefined, number[]>;
}

export function indexStems(stems: readonly string[]): IndexedStems {
  const places: IndexedStems["places"] = new Map();
  for (let place = 0; place < stems.length; place++) {
    const earlier = places.get(stems[place]);
    if (earlier) earlier.push(place);
    else places.set(stems[place], [place]);
  }
  return { stems, places };
}

/** A stretch of the reference and the stretch of the output that lies between the same two anchors. */
interface Gap {
  reference: Stretch;
  output: Stretch;
}

interface Chunk {
  inReference: number;
  inOutput: number;
  length: number;
}

const NO_CHUNK: Chunk = { inReference: 0, inOutput: 0, length: 0 };

/** Comparisons allowed for each token. Only text that repeats itself without end runs out, and keeps its wide gaps. */
const WORK_PER_TOKEN = 1000;

/**
 * Aligns two texts by their longest common chunk, then does the same on either side of it, and returns the gaps
 * around the masked tokens, which are `undefined` in the reference. Stretches with no mask are not aligned further.
 */
export function gapsAroundMasks(
  reference: readonly (string | undefined)[],
  { stems: output, places }: IndexedStems,
): Gap[] {
  let workLeft = WORK_PER_TOKEN * (reference.length + output.length);

  /** Of equally long chunks, the first in the reference, and then in the output. None is longer than `most`. */
  function longestChunk(gap: Gap, most: number): Chunk {
    let best = NO_CHUNK;
    // A longer chunk than the best cannot fit between two probes this far apart.
    for (let probe = gap.reference.from; probe < gap.reference.to && best.length < most; probe += best.length + 1) {
      const same = places.get(reference[probe]) ?? [];
      for (let index = countBelow(same, gap.output.from); index < same.length && same[index] < gap.output.to; index++) {
        const chunk = chunkThrough(probe, same[index] - probe, gap);
        if ((chunk.length - best.length || best.inReference - chunk.inReference) > 0) best = chunk;
        workLeft -= chunk.length;
        if (workLeft < 0) return NO_CHUNK;
      }
      workLeft--;
    }
    return best;
  }

  function chunkThrough(probe: number, shift: number, gap: Gap): Chunk {
    const first = Math.max(gap.reference.from, gap.output.from - shift);
    const end = Math.min(gap.reference.to, gap.output.to - shift);
    let from = probe;
    let to = probe + 1;
    while (from > first && reference[from - 1] === output[from - 1 + shift]) from--;
    while (to < end && reference[to] === output[to + shift]) to++;
    return { inReference: from, inOutput: from + shift, length: to - from };
  }

  const whole: Gap = { reference: { from: 0, to: reference.length }, output: { from: 0, to: output.length } };
  const open = [{ gap: whole, most: Infinity }];
  const gaps: Gap[] = [];
  for (const { gap, most } of open) {
    const mask = reference.indexOf(undefined, gap.reference.from);
    if (mask < 0 || mask >= gap.reference.to) continue;
    const chunk = longestChunk(gap, most);
    if (chunk === NO_CHUNK) gaps.push(gap);
    else for (const side of sidesOf(chunk, gap)) open.push({ gap: side, most: chunk.length });
  }
  return gaps;
}

function sidesOf({ inReference, inOutput, length }: Chunk, { reference, output }: Gap): Gap[] {
  return [
    { reference: { from: reference.from, to: inReference }, output: { from: output.from, to: inOutput } },
    { reference: { from: inReference + length, to: reference.to }, output: { from: inOutput + length, to: output.to } },
  ];
}
