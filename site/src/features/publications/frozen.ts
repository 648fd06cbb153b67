import type { Leaderboard, Overall, PublishedResults } from "../../../../worker/api-types.ts";
import type { LabelOf } from "../../ui/wording/metrics.ts";
import { type Columns, chooseColumns } from "../boards/columns.ts";
import { placesOn } from "../boards/places.ts";

export interface Frozen {
  /** Names its downloads and its place on the page. */
  id: string;
  title: string;
  ranking: Leaderboard | Overall;
  columns: Columns;
}

/** The rankings of a publication, the overall ones first. */
export function frozenRankings(
  { overall, boards }: PublishedResults,
  choice: string | undefined,
  labelOf: LabelOf,
): Frozen[] {
  const several = boards.some(({ condition }) => condition !== boards[0].condition);
  // Over one test set, the overall ranking would repeat its board.
  return [...overall.filter(({ testSets }) => testSets.length > 1), ...boards].map((ranking) => {
    const [id, name] = "testSet" in ranking ? [`board-${ranking.testSet}`, ranking.testSet] : ["overall", "Overall"];
    return {
      id: several ? `${id}:${ranking.condition}` : id,
      title: several ? `${name}, ${ranking.condition}` : name,
      ranking,
      columns: chooseColumns(ranking, choice, labelOf, placesOn(ranking, labelOf)),
    };
  });
}
