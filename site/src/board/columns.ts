import type { Ranking } from "../../../worker/api-types.ts";
import { groupMetrics, inDisplayOrder, metricLabel } from "../metrics.ts";
import type { Places } from "./places.ts";

/** The metrics that most readers know, which a first view prefers. */
const FAMILIAR = ["chrfpp", "term_accuracy", "coterm_flexible", "bleu"];
/** Besides the rank and the system. The places gained are one of them. */
export const FIRST_VIEW = 4;

export interface Columns {
  shown: string[];
  /** Those that a phone has room for: the one that ranks, and one of the other kind. */
  essential: string[];
  /** The reader asked for these, so a phone scrolls sideways to show them all. */
  chosen: boolean;
  /** For the last column. */
  places?: Places;
}

type Board = Pick<Ranking, "metrics" | "metric" | "officialMetric">;

const inTableOrder = (ids: string[]): string[] =>
  groupMetrics(ids).flatMap(({ metrics }) => metrics.map(({ id }) => id));

export function mainColumns({ metrics, metric, officialMetric }: Board, places?: Places): Columns {
  const compared = Object.values(places?.pair ?? {});
  const preferred = [...new Set([...compared, officialMetric, ...FAMILIAR, ...metrics])];
  const first = preferred.filter((id) => metrics.includes(id)).slice(0, FIRST_VIEW - (places ? 1 : 0));
  // Sorting by a shown metric moves no column, and any other takes the last place.
  const displaces = metrics.includes(metric) && !first.includes(metric);
  const shown = inTableOrder(displaces ? first.with(-1, metric) : first);
  const other = shown.find((id) => metricLabel(id).kind !== metricLabel(metric).kind);
  return { shown, essential: shown.filter((id) => id === metric || id === other), chosen: false, places };
}

/** `choice` is `all`, or ids with commas between them. The metric that ranks is always shown. */
export function chooseColumns(board: Board, choice: string | undefined, places?: Places): Columns {
  if (!choice) return mainColumns(board, places);
  const asked = [board.metric, ...choice.split(",")];
  const shown = inTableOrder(inDisplayOrder(board.metrics.filter((id) => choice === "all" || asked.includes(id))));
  return { shown, essential: shown, chosen: true, places };
}
