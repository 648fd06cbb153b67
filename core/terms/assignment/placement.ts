import type { Hit } from "../form-index.ts";
import { overlap } from "../stretch.ts";

/** A hit that an occurrence could take. A longer form is worth more. */
export type Candidate = Hit<{ length: number }>;

/** Whether two occurrences, given by index, may take overlapping stretches. */
export type MayOverlap = (a: number, b: number) => boolean;

/** Which occurrence holds which stretch, while a search goes on. */
export class Placement<Chosen extends Candidate> {
  readonly chosen: (Chosen | undefined)[];
  /** Each occurrence's candidates, best first. Occurrences with the same forms share one list. */
  readonly candidates: readonly (readonly Chosen[])[];
  /** The comparisons made so far, by which the searches bound themselves. */
  work = 0;
  readonly mayOverlap: MayOverlap;
  readonly #holdersByToken = new Map<number, number[]>();

  constructor(candidates: readonly (readonly Chosen[])[], mayOverlap: MayOverlap) {
    this.candidates = candidates;
    this.chosen = candidates.map(() => undefined);
    this.mayOverlap = mayOverlap;
  }

  /** Gives an occurrence a stretch, or none, in place of what it held. */
  set(occurrence: number, candidate: Chosen | undefined): void {
    const held = this.chosen[occurrence];
    this.chosen[occurrence] = candidate;
    for (let token = Math.floor(held?.from ?? 0); token < (held?.to ?? 0); token++) {
      const holders = this.#holdersOf(token);
      // The searches mostly take back their last move.
      if (holders.at(-1) === occurrence) holders.pop();
      else holders.splice(holders.indexOf(occurrence), 1);
    }
    for (let token = Math.floor(candidate?.from ?? 0); token < (candidate?.to ?? 0); token++) {
      this.#holdersOf(token).push(occurrence);
    }
  }

  /** The occurrences whose stretches overlap a candidate. */
  overlapping(candidate: Chosen): number[] {
    const found: number[] = [];
    for (let token = Math.floor(candidate.from); token < candidate.to; token++) {
      const holders = this.#holdersOf(token);
      this.work += 1 + holders.length;
      for (const holder of holders) {
        const held = this.chosen[holder];
        if (held && overlap(held, candidate) && !found.includes(holder)) found.push(holder);
      }
    }
    return found;
  }

  /** The other occurrences that keep this one from taking a candidate. */
  blockers(occurrence: number, candidate: Chosen): number[] {
    return this.overlapping(candidate).filter((other) => other !== occurrence && !this.mayOverlap(occurrence, other));
  }

  #holdersOf(token: number): number[] {
    let holders = this.#holdersByToken.get(token);
    if (!holders) {
      holders = [];
      this.#holdersByToken.set(token, holders);
    }
    return holders;
  }
}

const TIER_WORTH = { exact: 2 ** 32, inflected: 2 ** 24, compound: 0 };

/** Spaced so that, summed over a few occurrences, one more match beats any tier and a better tier beats any length. */
export function worth(candidate: Candidate | undefined): number {
  return candidate ? 2 ** 40 + TIER_WORTH[candidate.tier] + Math.min(candidate.form.length, 2 ** 16) : 0;
}

export function bestFirst(a: Candidate, b: Candidate): number {
  return worth(b) - worth(a) || a.from - b.from;
}
