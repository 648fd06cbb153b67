import type { Token } from "../language/language.ts";
import { gapsAroundMasks } from "./gaps.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { overlap, type Stretch, spanOf, wholeTokens } from "./stretch.ts";

const MOST_EXTRA_WORDS = 3;
/** A rendering is stored with each miss, so a few endless words must not pass for one. */
const MOST_CHARACTERS = 300;
const LEAST_SHARED_STEMS = 1 / 5;
/** Up to this many misses times tokens, each miss is aligned alone. A long document masks them all in one alignment. */
const MOST_WORK_ALONE = 4000;

/** Where the output has what the reference says with a term, and how many words the reference takes for it. */
interface Place {
  gap: Stretch;
  words: number;
}

/** Finds what one segment of an output has in place of the terms that it missed. */
export class Locator {
  readonly #terms: SegmentTerms;
  readonly #output: MatchedText;
  readonly #stems: string[];
  readonly #stemSet: Set<string>;
  readonly #soughtByTerm: Map<string, number[]>;
  readonly #places = new Map<number, Place>();

  constructor(terms: SegmentTerms, output: MatchedText) {
    this.#terms = terms;
    this.#output = output;
    this.#stems = output.tokens.map(({ stem }) => stem);
    this.#stemSet = new Set(this.#stems);

    // The matched occurrences of a missed term are placed too: see `#placeOfMiss`.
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

  locate(miss: number): Outcome {
    const place = this.#placeOfMiss(miss);
    if (!place) return { kind: "unknown" };
    const { text, tokens } = this.#output;
    const { gap, words } = place;
    if (gap.from === gap.to) return { kind: "omitted" };
    const span = spanOf(gap, tokens);
    if (span[1] - span[0] > MOST_CHARACTERS) return { kind: "unknown" };
    const stems = stemsOfWords(tokens.slice(gap.from, gap.to));
    if (stems.length > words + MOST_EXTRA_WORDS) return { kind: "unknown" };
    return { kind: "wrong", text: text.slice(...span), rendering: stems.join(" "), span };
  }

  #align({ tokens, matches }: MatchedText, occurrences: number[]): void {
    const masks = occurrences.flatMap((index) => (matches[index] ? [{ index, ...wholeTokens(matches[index]) }] : []));
    const stems: (string | undefined)[] = tokens.map(({ stem }) => stem);
    for (const { from, to } of masks) stems.fill(undefined, from, to);

    const others = new Set(stemsOfWords(tokens.filter((_, position) => stems[position] !== undefined)));
    const shared = others.intersection(this.#stemSet).size;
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
  #placeOfMiss(miss: number): Place | undefined {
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

function stemsOfWords(tokens: readonly Token[]): string[] {
  return tokens.filter(({ isWord }) => isWord).map(({ stem }) => stem);
}
