import { preferred } from "../metrics/renderings.ts";
import type { Outcome } from "../terms/outcome.ts";

/** From best to worst. `preferred` is what CoTERM⁺ rigid rewards, and `accepted` is any other match. */
export const VERDICTS = ["preferred", "accepted", "wrong", "omitted", "unknown"] as const;

export type Verdict = (typeof VERDICTS)[number];

export type Counts = Record<Verdict, number>;

export function verdictOf(outcome: Outcome): Verdict {
  if (outcome.kind !== "matched") return outcome.kind;
  return preferred(outcome) === undefined ? "accepted" : "preferred";
}

export function isMiss(verdict: Verdict): boolean {
  return verdict !== "preferred" && verdict !== "accepted";
}

export function noCounts(): Counts {
  return { preferred: 0, accepted: 0, wrong: 0, omitted: 0, unknown: 0 };
}

export function hitsOf(counts: Counts): number {
  return counts.preferred + counts.accepted;
}

export function missesOf(counts: Counts): number {
  return counts.wrong + counts.omitted + counts.unknown;
}

/** From 0 to 1, and 0 where nothing was counted. */
export function shareOf(part: number, counts: Counts): number {
  return part && part / (hitsOf(counts) + missesOf(counts));
}

/** The lowest share of accepted forms first, and then the most misses. */
export function hardestFirst({ counts: a }: { counts: Counts }, { counts: b }: { counts: Counts }): number {
  return shareOf(hitsOf(a), a) - shareOf(hitsOf(b), b) || missesOf(b) - missesOf(a);
}
