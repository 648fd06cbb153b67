/** Opens the board that a request asks for, and chooses the metrics to show it by. */

import type { Metric } from "../../../core/metrics/metric.ts";
import { findMetric, METRIC_VERSIONS, USUAL_METRICS } from "../../../core/metrics/registry.ts";
import type { BoardQuery } from "../../../schema/api/boards.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { inScope } from "../../../schema/tables/summary.ts";
import { boardOf } from "../../model/boards.ts";
import { type Visibility, visibilityOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { Services } from "../../model/services.ts";
import { type LoadedTask, officialMetric } from "../../model/tasks.ts";
import { ApiError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/ids.ts";
import { folderOf } from "./refresh.ts";
import { descriptionsOf, loadSnapshot, metricsOf, type Snapshot, type StoredEntry } from "./snapshot.ts";

/** A board's snapshot, with what one caller asked for and may see of it. */
export interface BoardView {
  snapshot: Snapshot;
  visibility: Visibility;
  condition: string;
  /** This is the track's official metric, which a board may lack. */
  trackMetric: string;
  systems: BoardQuery["systems"];
}

export async function loadBoardView(
  services: Services,
  task: LoadedTask,
  board: Board,
  visibility: Visibility,
  systems: BoardQuery["systems"],
): Promise<BoardView> {
  const snapshot = await loadSnapshot(services, await folderOf(services, board));
  return { snapshot, visibility, condition: board.condition, trackMetric: officialMetric(task, board.track), systems };
}

export const UNCHANGED = { 304: { description: "The same as the ETag in If-None-Match" } };

/** Sets the ETag, and says whether the caller has it. The same revision looks different under another policy. */
export async function callerIsCurrent(c: ApiContext, boards: Board[], visibility: Visibility): Promise<boolean> {
  const view = await sha256(
    JSON.stringify([boards.map(({ id }) => id), visibility, c.var.task.metric, c.var.task.tracks, METRIC_VERSIONS]),
  );
  const revisions = boards.map(({ builtRevision, dueRevision }) => Math.max(builtRevision, dueRevision));
  const tag = `"${revisions.join(".")}-${view.slice(0, 12)}"`;
  c.header("ETag", `W/${tag}`);
  c.header("Cache-Control", "private, no-cache");
  return c.req.header("If-None-Match")?.includes(tag) ?? false;
}

export function chooseBoard(
  c: ApiContext,
  query: Pick<BoardQuery, "condition" | "scope">,
): { board: Board; visibility: Visibility } {
  const { actor, task, set } = c.var;
  return {
    board: boardOf(set.boards, query.condition ?? set.boards[0].condition),
    visibility: visibilityOf(actor, task, [set], query.scope),
  };
}

/** Finds a built-in metric, or one that a provider gave this board. */
function metricNamed({ snapshot }: BoardView, id: string): Pick<Metric, "kind" | "higherIsBetter"> | undefined {
  return findMetric(id) ?? descriptionsOf(snapshot).find((description) => description.id === id);
}

function requireKnown(boardView: BoardView, field: string, id: string): void {
  if (metricNamed(boardView, id) || Object.hasOwn(boardView.snapshot.absent, id)) return;
  throw new ApiError(400, "invalid_request", `${field}: Use one of ${metricsOf(boardView.snapshot).join(", ")}.`);
}

/**
 * Whether a metric has anything to score. The references' scores tell, since the holdout can leave the live segments
 * without a term. A board without references has only its list of metrics to go by.
 */
function canScore(boardView: BoardView, id: string): boolean {
  const { snapshot, visibility, trackMetric } = boardView;
  if (id === trackMetric && !findMetric(id)) return canScoreExternally(boardView, id);
  if (Object.keys(snapshot.references.final).length === 0) return metricsOf(snapshot).includes(id);
  return id in inScope(snapshot.references, visibility.scope);
}

/**
 * An external metric does not score the references, so the entries tell whether it can rank. It cannot if it has scored
 * every entry, and found nothing to count in any.
 */
function canScoreExternally({ snapshot, visibility }: BoardView, id: string): boolean {
  const { entries } = snapshot;
  const counts = ({ pending, summary }: StoredEntry): boolean =>
    pending?.includes(id) || id in inScope(summary, visibility.scope).scores;
  return metricsOf(snapshot).includes(id) && (entries.length === 0 || entries.some(counts));
}

/** Gives the metric that was asked for, or else the first of the defaults that the board has. */
export function chooseMetric(boardView: BoardView, asked: string | undefined, defaults: string[]): string {
  const { snapshot } = boardView;
  if (asked && metricsOf(snapshot).includes(asked)) return asked;
  if (asked) requireKnown(boardView, "metric", asked);
  const metric = asked ? undefined : defaults.find((id) => canScore(boardView, id));
  if (metric) return metric;
  const missing = asked ?? defaults[0];
  throw new ApiError(422, "metric_absent", `This board has no ${missing}. ${snapshot.absent[missing] ?? ""}`.trim());
}

const rankingDefaults = ({ trackMetric }: BoardView): string[] => [
  trackMetric,
  USUAL_METRICS.generic,
  USUAL_METRICS.term,
];

/** Gives the metric that officially ranks a board, or nothing if the board has none that could. */
export function rankingMetric(boardView: BoardView): string | undefined {
  return rankingDefaults(boardView).find((id) => canScore(boardView, id));
}

export function requireRankingMetric(boardView: BoardView): string {
  return chooseMetric(boardView, undefined, rankingDefaults(boardView));
}

/** The usual metric of a kind, and then the outside ones, which may do without references. */
function usualOfKind({ snapshot }: BoardView, kind: Metric["kind"]): string[] {
  return [USUAL_METRICS[kind], ...descriptionsOf(snapshot).flatMap((each) => (each.kind === kind ? each.id : []))];
}

/** Gives the usual metric of a kind, or null if the board has none of that kind. */
export function usualMetric(boardView: BoardView, kind: Metric["kind"]): string | null {
  return usualOfKind(boardView, kind).find((id) => canScore(boardView, id)) ?? null;
}

/** Gives the metric that was asked for, or else the official one if it is of this kind, or else the usual one. */
export function chooseOfKind(boardView: BoardView, kind: Metric["kind"], asked: string | undefined): string {
  if (asked) requireKnown(boardView, kind, asked);
  if (asked && metricNamed(boardView, asked)?.kind !== kind) {
    throw new ApiError(400, "invalid_request", `${kind}: ${asked} is not a ${kind} metric.`);
  }
  const official = metricNamed(boardView, boardView.trackMetric)?.kind === kind ? [boardView.trackMetric] : [];
  return chooseMetric(boardView, asked, [...official, ...usualOfKind(boardView, kind)]);
}

/** Gives 1 or -1. A score times this sign is better when it is higher. */
export function signOf(boardView: BoardView, metric: string): number {
  return metricNamed(boardView, metric)?.higherIsBetter ? 1 : -1;
}
