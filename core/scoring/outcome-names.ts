import { preferred } from "../metrics/renderings.ts";
import type { BareOutcome } from "../terms/outcome.ts";

/**
 * The hits come first. `preferred` is what CoTERM⁺ rigid rewards, and `accepted` is any other match.
 * `avoided` is neither a hit nor a miss: its term only forbids, and the output has none of those forms.
 */
export const OUTCOME_NAMES = ["preferred", "accepted", "avoided", "forbidden", "wrong", "omitted", "unknown"] as const;

export type OutcomeName = (typeof OUTCOME_NAMES)[number];

export type Counts = Record<OutcomeName, number>;

export function outcomeNameOf(outcome: BareOutcome): OutcomeName {
  if (outcome.kind !== "matched") return outcome.kind;
  return preferred(outcome) === undefined ? "accepted" : "preferred";
}

export function isMiss(name: OutcomeName): boolean {
  return name !== "preferred" && name !== "accepted" && name !== "avoided";
}

export function noCounts(): Counts {
  return { preferred: 0, accepted: 0, avoided: 0, forbidden: 0, wrong: 0, omitted: 0, unknown: 0 };
}

export function hitsOf(counts: Counts): number {
  return counts.preferred + counts.accepted;
}

export function missesOf(counts: Counts): number {
  return counts.forbidden + counts.wrong + counts.omitted + counts.unknown;
}

/** From 0 to 1, and 0 where nothing was counted. */
export function shareOf(part: number, counts: Counts): number {
  return part && part / (hitsOf(counts) + counts.avoided + missesOf(counts));
}

/** The highest share of misses first, and then the most misses. */
export function hardestFirst({ counts: a }: { counts: Counts }, { counts: b }: { counts: Counts }): number {
  return shareOf(missesOf(b), b) - shareOf(missesOf(a), a) || missesOf(b) - missesOf(a);
}
