/** Chooses the label and the metric that a board is read by, and ranks its entries in each slice. */
import { and, eq } from "drizzle-orm";
import { quote } from "../../../core/base/wording.ts";
import { isFlagged } from "../../../core/flags/flags.ts";
import type { Metric } from "../../../core/metrics/metric.ts";
import type { Outline } from "../../../core/metrics/outline.ts";
import { findMetric, USUAL_METRICS } from "../../../core/metrics/registry.ts";
import { type Label, labelsOf, metricsBy, requireLabel, slicesOf } from "../../../core/scoring/slices.ts";
import { standings } from "../../../core/statistics/ranks.ts";
import type { Entry } from "../../../schema/api/boards.ts";
import type { Placing, SlicedBoard, SlicesQuery } from "../../../schema/api/slices.ts";
import { inScope } from "../../../schema/tables/summary.ts";
import { type TestSetRow, versions } from "../../../schema/tables/test-sets.ts";
import { scopesOf } from "../../model/holdout.ts";
import type { Services } from "../../model/services.ts";
import { loadOutline } from "../../model/test-set-files.ts";
import { ApiError } from "../../platform/errors.ts";
import type { BoardView } from "../boards/board-view.ts";
import { viewLeaderboard } from "../boards/ranking.ts";
import { entriesWithRoom, resultsBySlice, type SliceResults, type Slicing } from "./results.ts";

async function outlineOfVersion(services: Services, set: TestSetRow, number: number): Promise<Outline> {
  const [version] = await services.db
    .select()
    .from(versions)
    .where(and(eq(versions.testSetId, set.id), eq(versions.number, number)));
  return loadOutline(services, set, version);
}

/** Gives the first of `ids` that the label's slices have. */
function chooseMetric(label: Label, metrics: Metric[], ids: string[]): Metric {
  const [metric] = ids.flatMap((id) => metrics.filter((each) => each.id === id));
  if (metric) return metric;
  const cause = findMetric(ids[0])
    ? `${quote(label.name)} labels occurrences, and ${ids[0]} needs whole segments.`
    : `${ids[0]} comes from outside, and only built-in metrics are given by slice.`;
  throw new ApiError(422, "metric_absent", `${cause} Use one of ${metrics.map(({ id }) => id).join(", ")}.`);
}

/** `index` is an entry's place in the results. */
interface Row {
  entry: Entry;
  index: number;
}

function placingsIn({ estimates, differing }: SliceResults, rows: Row[], { higherIsBetter }: Metric): Placing[] {
  const ranked = rows.flatMap(({ entry, index }) => {
    const estimate = estimates[index];
    return estimate && !isFlagged(entry) ? { index, merit: higherIsBetter ? estimate.score : -estimate.score } : [];
  });
  const places = standings({
    merits: ranked.map(({ merit }) => merit),
    differ: (a, b) => differing.has(ranked[a].index, ranked[b].index),
  });
  const byIndex = new Map(ranked.map(({ index }, place) => [index, places[place]]));
  return rows.map(({ index }) => {
    const [estimate, standing] = [estimates[index], byIndex.get(index)];
    return {
      score: estimate?.score ?? null,
      interval: estimate?.interval ?? null,
      rank: standing?.rank ?? null,
      rankRange: (estimate?.interval && standing?.range) ?? null,
    };
  });
}

/** The caller must be one who may see results by segment, so no number is rounded or withheld. */
export async function viewSlices(
  services: Services,
  set: TestSetRow,
  boardView: BoardView,
  query: SlicesQuery,
): Promise<SlicedBoard> {
  const board = viewLeaderboard(boardView, query.metric);
  const { condition, version, signatures, systems, scope } = board;
  const outline = await outlineOfVersion(services, set, version);
  const labels = labelsOf(outline);
  const facts = { condition, version, signatures, systems, scope, labels };
  const label = query.by === undefined ? labels.at(0) : requireLabel(labels, query.by);
  if (!label) return { ...facts, by: null, metric: board.metric, metrics: [], slices: [], entries: [], leftOut: 0 };

  const metrics = metricsBy(label, board.metrics);
  const defaults = [board.metric, USUAL_METRICS.term, ...metrics.map(({ id }) => id)];
  const metric = chooseMetric(label, metrics, query.metric ? [query.metric] : defaults);
  const segments = inScope(await scopesOf(outline.segments, set.holdoutSeed, board.holdout), scope);
  const slicing: Slicing = {
    key: `${scope} ${label.name}`,
    slices: slicesOf(outline, label, segments),
    metric,
    units: outline.segments.reduce((sum, { terms }) => sum + 1 + terms.length, 0),
  };
  const stored = entriesWithRoom(boardView.snapshot.entries, slicing);
  const results = await resultsBySlice(services, stored, slicing);

  const indices = new Map(stored.map(({ submission }, index) => [submission, index]));
  const { entries } = metric.id === board.metric ? board : viewLeaderboard(boardView, metric.id);
  const rows = entries.flatMap((entry) => {
    const index = indices.get(entry.submission);
    return index === undefined ? [] : { entry, index };
  });
  const placings = results.map((ofSlice) => placingsIn(ofSlice, rows, metric));
  return {
    ...facts,
    by: label.name,
    metric: metric.id,
    metrics: metrics.map(({ id }) => id),
    slices: slicing.slices.map((slice) => slice.facts),
    entries: rows.map(({ entry }, row) => {
      const { submission, team, system, scores, intervals, rank, rankRange } = entry;
      const whole = { score: scores[metric.id] ?? null, interval: intervals[metric.id] ?? null, rank, rankRange };
      return { submission, team, system, flagged: isFlagged(entry), whole, slices: placings.map((all) => all[row]) };
    }),
    leftOut: entries.length - rows.length,
  };
}
