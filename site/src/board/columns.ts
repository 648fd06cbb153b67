import type { Leaderboard } from "../../../worker/api-types.ts";
import { groupMetrics, inDisplayOrder, KINDS, ofKind } from "../metrics.ts";

/** The metrics that most readers know, which a first view prefers. */
const FAMILIAR = ["term_accuracy", "coterm_flexible", "chrfpp", "bleu"];
const FIRST_VIEW = 4;

export interface Columns {
  shown: string[];
  /** Those that a phone has room for: the one that ranks, and one of the other kind. */
  essential: string[];
  all: boolean;
}

type Board = Pick<Leaderboard, "metrics" | "metric" | "officialMetric">;

const inTableOrder = (ids: string[]): string[] =>
  groupMetrics(ids).flatMap(({ metrics }) => metrics.map(({ id }) => id));

export function allColumns({ metrics }: Board): Columns {
  const shown = inTableOrder(inDisplayOrder(metrics));
  return { shown, essential: shown, all: true };
}

export function mainColumns({ metrics, metric, officialMetric }: Board): Columns {
  const preferred = [...new Set([officialMetric, ...FAMILIAR, ...metrics])].filter((id) => metrics.includes(id));
  const kinds = KINDS.map((kind) => ofKind(kind, preferred)).filter((ids) => ids.length > 0);
  // Sorting by a shown metric moves no column, and any other takes the last place of its kind.
  const chosen = kinds.map((ids) => {
    const first = ids.slice(0, FIRST_VIEW / kinds.length);
    return ids.includes(metric) && !first.includes(metric) ? first.with(-1, metric) : first;
  });
  return {
    shown: inTableOrder(chosen.flat()),
    essential: inTableOrder(chosen.flatMap((ids) => (ids.includes(metric) ? [metric] : ids.slice(0, 1)))),
    all: false,
  };
}
