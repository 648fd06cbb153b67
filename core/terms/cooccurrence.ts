import type { Token } from "../language/language.ts";

/** Only so many words of a text are indexed, which is a test set of about 10,000 sentences. */
const MOST_WORDS = 200_000;

/** A stem's first and last letters stand in for the parts of a compound: "Datentyp" and "Kontotyp" end alike. */
export function edgesOf(stem: string): string[] {
  return stem.length < 3 ? [] : [`${stem.slice(0, 4)}-`, `-${stem.slice(-3)}`];
}

/** Says which segments of one text, a source or an output, have each stem, and each edge of one. */
export class StemIndex {
  readonly #segments = new Map<string, number[]>();
  #words = 0;
  /** How many segments have been indexed. */
  size = 0;

  /** Segments must come in order. */
  add(segment: number, tokens: readonly Token[]): void {
    if (this.#words > MOST_WORDS) return;
    this.size++;
    for (const { stem, isWord } of tokens) {
      if (!isWord) continue;
      this.#note(stem, segment);
      for (const edge of edgesOf(stem)) this.#note(edge, segment);
    }
    this.#words += tokens.length;
  }

  #note(stem: string, segment: number): void {
    const segments = this.#segments.get(stem);
    if (!segments) this.#segments.set(stem, [segment]);
    else if (segments[segments.length - 1] !== segment) segments.push(segment);
  }

  /** Gives the segments that have all of these stems, in order. */
  segmentsWith([first, ...others]: readonly string[]): readonly number[] {
    return others.reduce(
      (segments, stem) => shared(segments, this.segmentsWith([stem])),
      this.#segments.get(first) ?? [],
    );
  }
}

function shared(a: readonly number[], b: readonly number[]): number[] {
  const both: number[] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) both.push(a[i]);
    if (a[i] <= b[j]) i++;
    else j++;
  }
  return both;
}

/** Lists that differ this much in length have a coefficient near 0, and are not worth comparing. */
const MOST_LOPSIDED = 30;

/**
 * Dice's coefficient: 1 for two words that stand in the same segments, and 0 for two that never meet. Half a segment is
 * added to each word's count, so that meeting once counts for less than meeting often.
 */
export function dice(a: readonly number[], b: readonly number[]): number {
  if (a.length > MOST_LOPSIDED * b.length || b.length > MOST_LOPSIDED * a.length) return 0;
  return (2 * shared(a, b).length) / (a.length + b.length + 1);
}
