/** Gathers a track's findings from the snapshots of its overall boards and of its test sets' boards. */

import { flagsIn } from "../../../core/flags/flags.ts";
import { type Standing, standings } from "../../../core/statistics/ranks.ts";
import type { Findings } from "../../../schema/api/findings.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import type { ByMetric } from "../../../schema/tables/summary.ts";
import type { Visibility } from "../../model/policy.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import type { Track } from "../../model/tracks.ts";
import { type BoardView, loadBoardView, rankingMetric } from "../boards/board-view.ts";
import { distinctMetrics } from "../boards/extra-metrics.ts";
import { byName, canBeRanked, orderingOf, viewEditions, viewEntry, viewRows } from "../boards/ranking.ts";
import { descriptionsOf, metricsOf } from "../boards/snapshot.ts";

type SystemFindings = Findings["entries"][number];

/** Gives each ranked entry's standing on every metric, by its index in the snapshot. */
function standingsOn(overall: BoardView): Map<number, ByMetric<Standing>> {
  const rows = viewRows(overall);
  const byIndex = new Map<number, ByMetric<Standing>>();
  for (const metric of metricsOf(overall.snapshot)) {
    const ranked = rows.filter((row) => canBeRanked(row, metric));
    for (const [place, standing] of standings(orderingOf(overall, ranked, metric)).entries()) {
      const { index } = ranked[place];
      byIndex.set(index, { ...byIndex.get(index), [metric]: standing });
    }
  }
  return byIndex;
}

function viewSystems(overalls: BoardView[], parts: BoardView[], systems: Findings["systems"]): SystemFindings[] {
  const results = [...overalls, ...parts].flatMap((boardView) => {
    const { snapshot, visibility, condition } = boardView;
    const places = overalls.includes(boardView) ? standingsOn(boardView) : undefined;
    return snapshot.entries.map((stored, index) => ({
      systemId: stored.systemId,
      entry: viewEntry(stored, visibility),
      condition,
      testSet: places ? null : snapshot.bases[0].testSet,
      standings: places && (places.get(index) ?? {}),
    }));
  });
  const found = [...Map.groupBy(results, ({ systemId }) => systemId).values()].flatMap((own) => {
    // A system that has no mean counts as primary if it is so on a test set's board.
    const means = own.filter(({ testSet }) => testSet === null);
    if (systems === "primary" && !(means.length > 0 ? means : own).some(({ entry }) => entry.primary)) return [];
    const [{ entry: first }] = own;
    return {
      team: first.team,
      system: first.system,
      baseline: first.baseline,
      own: first.own,
      results: own.map(({ condition, testSet, standings, entry: { submission, scores, pending, warnings } }) => ({
        condition,
        testSet,
        submission,
        scores,
        pending,
        flags: flagsIn(warnings),
        standings,
      })),
    };
  });
  return found.sort(byName);
}

export function boardsOfTestSets({ sets }: Track): Board[] {
  return sets.flatMap(({ boards }) => boards);
}

/** `overallBoards` are the track's, one for each condition. One `visibility` holds for every cell, so none gives another away. */
export async function loadFindings(
  services: Services,
  task: LoadedTask,
  { track, overallBoards }: { track: Track; overallBoards: Board[] },
  visibility: Visibility,
  systems: Findings["systems"],
): Promise<Findings> {
  const open = async (boards: Board[]): Promise<BoardView[]> => {
    const opened: BoardView[] = [];
    for (const board of boards) opened.push(await loadBoardView(services, task, board, visibility, systems));
    return opened;
  };
  const overalls = await open(overallBoards);
  const parts = await open(boardsOfTestSets(track));
  const metrics = [...new Set(parts.flatMap(({ snapshot }) => metricsOf(snapshot)))];
  return {
    track: track.slug === null ? null : { slug: track.slug, title: track.title },
    weighting: track.weighting,
    officialMetric: [...overalls, ...parts].map(rankingMetric).find(Boolean) ?? track.metric,
    metrics,
    externalMetrics: distinctMetrics(parts.flatMap(({ snapshot }) => descriptionsOf(snapshot))),
    systems,
    scope: parts.some(({ snapshot }) => snapshot.references.live) ? visibility.scope : "final",
    blind: visibility.blind,
    conditions: overalls.map(({ condition: name }) => ({
      name,
      testSets: parts.flatMap(({ condition, snapshot }) => (condition === name ? viewEditions(snapshot) : [])),
    })),
    entries: viewSystems(overalls, parts, systems),
  };
}
