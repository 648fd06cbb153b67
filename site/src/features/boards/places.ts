import { USUAL_METRICS } from "../../../../core/metrics/registry.ts";
import { standings } from "../../../../core/statistics/ranks.ts";
import type { Entry, Ranking } from "../../../../worker/api-types.ts";
import type { Kind, LabelOf } from "../../ui/wording/metrics.ts";

/** A metric of each kind, by id. */
export type Pair = Record<Kind, string>;

/** Where the systems stand on a generic metric and on a term metric. */
export interface Places {
  pair: Pair;
  /** By submission, for the ranked entries that have both scores. */
  ranks: Map<string, Record<Kind, number>>;
}

function defaultPair({ officialMetric }: Ranking, labelOf: LabelOf): Pair {
  return { ...USUAL_METRICS, [labelOf(officialMetric).kind]: officialMetric };
}

function ranksBy(metric: string, entries: Entry[], labelOf: LabelOf): number[] {
  const sign = labelOf(metric).higherIsBetter ? 1 : -1;
  const merits = entries.map(({ scores }) => sign * scores[metric]);
  return standings({ merits, differ: () => false }).map(({ rank }) => rank);
}

/** Nothing unless two ranked systems have both scores. */
export function placesOn(
  ranking: Ranking,
  labelOf: LabelOf,
  { generic, term }: Pair = defaultPair(ranking, labelOf),
): Places | undefined {
  const entries = ranking.entries.filter(({ rank, scores }) => rank !== null && generic in scores && term in scores);
  if (entries.length < 2) return undefined;
  const [byGeneric, byTerm] = [ranksBy(generic, entries, labelOf), ranksBy(term, entries, labelOf)];
  return {
    pair: { generic, term },
    ranks: new Map(entries.map(({ submission }, i) => [submission, { generic: byGeneric[i], term: byTerm[i] }])),
  };
}
