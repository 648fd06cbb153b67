import { type Constraint, withoutOverlaps } from "../../formats/texts/tagged-text.ts";

/** Chooses which of a sentence's terms to annotate, so that sentences with n + 1 are half as many as those with n. */
export class Sampler {
  /** At each index, how many sentences have been given that many terms. */
  readonly sentences: number[] = [0];
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From left to right, and with no overlap. A sentence that has any candidate gets at least one. */
  choose<Candidate extends Constraint>(candidates: readonly Candidate[]): Candidate[] {
    const drawn = candidates.map((candidate) => ({ candidate, lot: this.#random() })).sort((a, b) => a.lot - b.lot);
    const apart = withoutOverlaps(drawn.map(({ candidate }) => candidate));
    // Running counts, where a draw would fall short: a sentence with many terms makes up for those with few.
    let terms = Math.min(apart.length, this.sentences.length);
    while (terms > 1 && 2 * ((this.sentences[terms] ?? 0) + 1) > this.sentences[terms - 1]) terms--;
    this.sentences[terms] = (this.sentences[terms] ?? 0) + 1;
    return apart.slice(0, terms).sort((a, b) => a.span[0] - b.span[0]);
  }

  /** A Weyl sequence through MurmurHash3's finaliser. */
  #random(): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const once = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    return (twice ^ (twice >>> 16)) >>> 0;
  }
}
