import type { Leaderboard } from "../../../worker/api-types.ts";
import { groupByKind, inDisplayOrder } from "../metrics.ts";

/** The metrics that most readers know, which a first view prefers. */
const FAMILIAR = ["term_accuracy", "coterm_flexible", "chrfpp", "bleu"];
const FIRST_VIEW = 4;

export interface Columns {
  shown: string[];
  /** Those that a phone has room for: the one that ranks, and one of the other kind. */
  essential: string[];
}

type Board = Pick<Leaderboard, "metrics" | "metric" | "officialMetric">;

export function chooseColumns({ metrics, metric, officialMetric }: Board, all: boolean): Columns {
  const preferred = [...new Set([officialMetric, ...FAMILIAR, ...metrics])].filter((id) => metrics.includes(id));
  if (all) {
    const shown = inDisplayOrder(metrics);
    return { shown, essential: shown };
  }
  // Sorting by a shown metric moves no column, and any other takes the last place of its kind.
  const groups = groupByKind(preferred);
  const byKind = groups.map((group) => {
    const ids = group.metrics.map(({ id }) => id);
    const first = ids.slice(0, FIRST_VIEW / groups.length);
    return ids.includes(metric) && !first.includes(metric) ? first.with(-1, metric) : first;
  });
  return {
    shown: byKind.flat(),
    essential: byKind.flatMap((ids) => (ids.includes(metric) ? [metric] : ids.slice(0, 1))),
  };
}
