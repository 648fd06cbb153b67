import type { Disagreement } from "../../../../../worker/api-types.ts";
import { count, ordinal } from "../../../ui/wording/numbers.ts";
import { systemLabel } from "../../../ui/wording/systems.ts";

type System = Disagreement["systems"][number];

export interface Finding {
  submission: string;
  name: string;
  /** Such as "1st" or "joint 3rd". */
  termPlace: string;
  genericPlace: string;
}

const gap = ({ genericRank, termRank }: System): number => Math.abs(genericRank - termRank);
const bestRank = ({ genericRank, termRank }: System): number => Math.min(genericRank, termRank);

/** The system that the two rankings place furthest apart. Among equals, the one nearest the top. */
export function findWidestGap({ systems }: Pick<Disagreement, "systems">): Finding | undefined {
  const [widest] = systems.toSorted((a, b) => gap(b) - gap(a) || bestRank(a) - bestRank(b) || a.termRank - b.termRank);
  if (!widest) return undefined;
  const place = (rank: "termRank" | "genericRank"): string => {
    const shared = systems.some((other) => other !== widest && other[rank] === widest[rank]);
    return `${shared ? "joint " : ""}${ordinal(widest[rank])}`;
  };
  return {
    submission: widest.submission,
    name: systemLabel(widest, systems),
    termPlace: place("termRank"),
    genericPlace: place("genericRank"),
  };
}

export function describeReversals({ systems, reversals }: Pick<Disagreement, "systems" | "reversals">): string {
  if (reversals.length === 0) return "The two metrics put no pair of systems in opposite order.";
  const pairs = (systems.length * (systems.length - 1)) / 2;
  const reversed =
    pairs === 1 ? "the two systems" : `${reversals.length.toLocaleString("en")} of ${count(pairs, "pair")} of systems`;
  const significant = reversals.filter((reversal) => reversal.significant).length;
  const verdict =
    reversals.length === 1
      ? `that reversal is ${significant ? "" : "not "}significant`
      : `${significant ? significant.toLocaleString("en") : "none"} of these reversals ${significant > 1 ? "are" : "is"} significant`;
  return `The two metrics put ${reversed} in opposite order, and ${verdict}.`;
}
