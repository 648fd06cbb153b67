import type { Ranking } from "../../../../worker/api-types.ts";
import { groupMetrics, inDisplayOrder, type LabelOf } from "../../ui/wording/metrics.ts";
import type { Places } from "./places.ts";

/** The metrics that most readers know, which a first view prefers. */
const FAMILIAR = ["chrfpp", "term_accuracy", "coterm_flexible", "bleu"];
/** Besides the rank and the system. The places gained are one of them. */
export const FIRST_VIEW = 4;
/** An organiser took trouble over these, so they come on top of the first view. */
const EXTERNAL_IN_FIRST_VIEW = 2;

export interface Columns {
  shown: string[];
  /** Those that a phone has room for: the one that ranks, and one of the other kind. */
  essential: string[];
  /** The reader asked for these, so a phone scrolls sideways to show them all. */
  chosen: boolean;
  /** For the last column. */
  places?: Places;
}

/** For each of the shown columns. */
export type Decimals = { score: number; interval: number }[];

type Board = Pick<Ranking, "metrics" | "metric" | "officialMetric">;

const inTableOrder = (ids: string[], labelOf: LabelOf): string[] =>
  groupMetrics(ids, labelOf).flatMap(({ metrics }) => metrics.map(({ id }) => id));

export function mainColumns({ metrics, metric, officialMetric }: Board, labelOf: LabelOf, places?: Places): Columns {
  const compared = Object.values(places?.pair ?? {});
  const preferred = [...new Set([...compared, officialMetric, ...FAMILIAR, ...metrics])];
  const external = metrics.filter((id) => labelOf(id).external).slice(0, EXTERNAL_IN_FIRST_VIEW);
  const first = preferred
    .filter((id) => metrics.includes(id) && !external.includes(id))
    .slice(0, FIRST_VIEW - (places ? 1 : 0));
  // Sorting by a shown metric moves no column, and any other takes the last place.
  const displaces = metrics.includes(metric) && ![...first, ...external].includes(metric);
  const shown = inTableOrder([...(displaces ? first.with(-1, metric) : first), ...external], labelOf);
  const other = [...compared, ...shown].find((id) => shown.includes(id) && labelOf(id).kind !== labelOf(metric).kind);
  return { shown, essential: shown.filter((id) => id === metric || id === other), chosen: false, places };
}

/** `choice` is `all`, or ids with commas between them. The metric that ranks is always shown. */
export function chooseColumns(board: Board, choice: string | undefined, labelOf: LabelOf, places?: Places): Columns {
  if (!choice) return mainColumns(board, labelOf, places);
  const asked = [board.metric, ...choice.split(",")];
  const shown = inTableOrder(
    inDisplayOrder(board.metrics.filter((id) => choice === "all" || asked.includes(id))),
    labelOf,
  );
  return { shown, essential: shown, chosen: true, places };
}
