import type { Steps } from "../base/steps.ts";
import {
  missAt,
  outcomeAt,
  outcomeNameAt,
  type PackedMisses,
  type PackedOutcomes,
} from "../scoring/packed-outcomes.ts";
import { Tally } from "../scoring/tally.ts";

const OCCURRENCES_PER_STEP = 50_000;
/** So many wrong renderings take about 20 MB. */
const MOST_WRONG_RENDERINGS = 50_000;

/**
 * Tallies groups of occurrences over many outputs, one output at a time. Hundreds of outputs can have more wrong
 * renderings than fit in memory, and then the rarest are forgotten. The counts of outcomes are always exact.
 */
export class PooledTallies {
  /** This turns false once a wrong rendering is forgotten, since its count starts again if it comes back. */
  exact = true;
  /** This has the group of each occurrence, by its number, and −1 for one that is in none. */
  readonly #groupOf: Int32Array;
  readonly #tallies: Tally[];
  /** Each group's matches that came without their renderings are counted here, which is far faster than in its tally. */
  readonly #hits: Record<"preferred" | "accepted", Uint32Array>;
  readonly #capacity: number;
  #outputs = 0;
  #wrongRenderings = 0;

  /** A group lists its occurrences by their numbers. No two groups may share one. */
  constructor(groups: readonly (readonly number[])[], capacity = MOST_WRONG_RENDERINGS) {
    const last = groups.flat().reduce((highest, number) => Math.max(highest, number), -1);
    this.#groupOf = new Int32Array(last + 1).fill(-1);
    for (const [group, numbers] of groups.entries()) for (const number of numbers) this.#groupOf[number] = group;
    this.#capacity = capacity;
    this.#tallies = groups.map(() => new Tally());
    this.#hits = { preferred: new Uint32Array(groups.length), accepted: new Uint32Array(groups.length) };
  }

  /** Given the misses alone, it counts the matches and keeps none of their renderings. */
  *add(outcomes: PackedOutcomes | PackedMisses, team?: string): Steps<void> {
    for (let start = 0; start < this.#groupOf.length; start += OCCURRENCES_PER_STEP) {
      if (start > 0) yield;
      this.#addStep(outcomes, start, team);
    }
    this.#outputs++;
    for (let least = 2; this.#wrongRenderings > this.#capacity; least++) {
      this.exact = false;
      for (const tally of this.#tallies) this.#wrongRenderings -= tally.forgetRarerThan(least);
      yield;
    }
  }

  /** Gives a tally for each group. Call it once, after the last output. */
  finish(): Tally[] {
    for (const [group, { counts }] of this.#tallies.entries()) {
      counts.preferred += this.#hits.preferred[group];
      counts.accepted += this.#hits.accepted[group];
    }
    return this.#tallies;
  }

  #addStep(outcomes: PackedOutcomes | PackedMisses, start: number, team?: string): void {
    const end = Math.min(start + OCCURRENCES_PER_STEP, this.#groupOf.length);
    const whole = "matches" in outcomes ? outcomes : undefined;
    const { preferred, accepted } = this.#hits;
    for (let number = start; number < end; number++) {
      const group = this.#groupOf[number];
      if (group < 0) continue;
      const outcome = whole ? outcomeAt(whole, number) : missAt(outcomes, number);
      if (!outcome) {
        (outcomeNameAt(outcomes, number) === "preferred" ? preferred : accepted)[group]++;
        continue;
      }
      const tally = this.#tallies[group];
      const before = tally.size;
      tally.add(outcome, this.#outputs, team);
      if (outcome.kind === "wrong") this.#wrongRenderings += tally.size - before;
    }
  }
}
