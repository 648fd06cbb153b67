import type { Disagreement } from "../../../../../worker/api-types.ts";
import type { Kind } from "../../../ui/wording/metrics.ts";
import { type NamedSystem, namedSystems } from "./charts.ts";

export interface Reversal extends Record<Kind, { winner: NamedSystem; lead: number }> {
  significant: boolean;
}

/** The significant ones first, and then those whose systems stand furthest apart in the two rankings. */
export function listReversals(disagreement: Disagreement): Reversal[] {
  const systems = new Map(namedSystems(disagreement).map((system) => [system.submission, system]));
  const reversals = disagreement.reversals.flatMap(({ genericWinner, termWinner, significant }) => {
    const [a, b] = [systems.get(genericWinner), systems.get(termWinner)];
    if (!a || !b) return [];
    return {
      generic: { winner: a, lead: distance(a.genericScore, b.genericScore) },
      term: { winner: b, lead: distance(a.termScore, b.termScore) },
      significant,
      places: b.genericRank - a.genericRank + a.termRank - b.termRank,
    };
  });
  return reversals.sort((a, b) => Number(b.significant) - Number(a.significant) || b.places - a.places);
}

/** Without the noise that subtraction adds to scores of two decimals. */
const distance = (a: number, b: number): number => Number(Math.abs(a - b).toFixed(10));
