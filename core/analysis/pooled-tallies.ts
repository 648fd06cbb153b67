import { pace, type Steps } from "../base/steps.ts";
import { Tally } from "../scoring/tally.ts";
import type { Outcome } from "../terms/outcome.ts";
import type { Place } from "./corpus.ts";

const OCCURRENCES_PER_STEP = 5000;
/** So many wrong renderings take about 20 MB. */
const MOST_WRONG_RENDERINGS = 50_000;

/**
 * Tallies groups of occurrences over many outputs, one output at a time. Hundreds of outputs can have more wrong
 * renderings than fit in memory, and then the rarest are forgotten. The counts of outcomes are always exact.
 */
export class PooledTallies {
  /** There is one tally for each group. */
  readonly tallies: Tally[];
  /** This turns false once a wrong rendering is forgotten, since its count starts again if it comes back. */
  exact = true;
  readonly #groups: readonly (readonly Place[])[];
  readonly #capacity: number;
  #outputs = 0;
  #wrongRenderings = 0;

  constructor(groups: readonly (readonly Place[])[], capacity = MOST_WRONG_RENDERINGS) {
    this.#groups = groups;
    this.#capacity = capacity;
    this.tallies = groups.map(() => new Tally());
  }

  *add(outcomes: readonly (readonly Outcome[])[], team?: string): Steps<void> {
    const isStepDone = pace(OCCURRENCES_PER_STEP);
    for (const [group, places] of this.#groups.entries()) {
      const tally = this.tallies[group];
      for (const { segment, occurrence } of places) {
        const outcome = outcomes[segment][occurrence];
        const before = tally.size;
        tally.add(outcome, this.#outputs, team);
        if (outcome.kind === "wrong") this.#wrongRenderings += tally.size - before;
        if (isStepDone(1)) yield;
      }
    }
    this.#outputs++;
    for (let least = 2; this.#wrongRenderings > this.#capacity; least++) {
      this.exact = false;
      for (const tally of this.tallies) this.#wrongRenderings -= tally.forgetRarerThan(least);
      yield;
    }
  }
}
