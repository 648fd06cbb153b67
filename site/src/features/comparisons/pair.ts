/** Loads the comparison of two systems, with the terms and segments behind their difference. */

import { parseResponse } from "hono/client";
import { isHumanId } from "../../../../core/metrics/external.ts";
import { USUAL_METRICS } from "../../../../core/metrics/registry.ts";
import { KINDS, systemLabel } from "../../../../core/reports/labels.ts";
import type { ComparedPair } from "../../../../core/reports/pair.ts";
import { withScores } from "../../../../core/reports/ranking.ts";
import type { Attribution, Leaderboard, SubmissionView, TaskView, TestSetView } from "../../../../worker/api-types.ts";
import { pathParameter } from "../../client/api.ts";
import { HIDDEN, refuse, unlessRefused } from "../../client/problem.ts";
import { selectionOf } from "../boards/view.ts";

interface NamedSubmission extends SubmissionView {
  /** This tells it from the other one. */
  name: string;
}

export interface Pair extends ComparedPair<NamedSubmission> {
  /** The external metrics that either system still waits for. */
  pending: string[];
  /** The page explains the difference in this metric. */
  metric: string;
  /** The metrics that the reader compared on the page before, if both systems have them. */
  chosen: string[];
  /** This is left out while the test set is hidden from the reader, and for the scores of raters. */
  attribution?: Attribution;
}

export interface Compared {
  /** There is one for each condition. */
  boards: Leaderboard[];
  /** This is left out while scores are blind, and until there are two submissions. */
  pair?: Pair;
}

function named([a, b]: SubmissionView[]): NamedSubmission[] {
  const names = [a, b].map(
    (system) => systemLabel(system, [a, b]) + (a.condition === b.condition ? "" : ` (${system.condition})`),
  );
  return [a, b].map((system, index) => ({
    ...system,
    name: names[0] === names[1] ? `${names[index]} (${"AB"[index]})` : names[index],
  }));
}

/** Where the address leaves out `a` or `b`, takes the best other system, from the same board if it has one. */
function choose(boards: Leaderboard[], { a, b, condition }: Record<string, string | undefined>): string[] {
  const idsOn = (board: Leaderboard): string[] => withScores(board).map(({ submission }) => submission);
  const home = boards.filter((board) => board.condition === condition || idsOn(board).includes(a || b || ""));
  const others = [...new Set([...home, ...boards])].flatMap(idsOn).filter((id) => id !== a && id !== b);
  return [a, b].flatMap((id) => id || others.splice(0, 1));
}

export async function loadCompared(
  { api, labelOf }: App.Locals,
  task: TaskView,
  testSet: TestSetView,
  query: Record<string, string | undefined>,
): Promise<Compared> {
  const calls = api.tasks[":task"].testsets[":set"];
  const param = { task: task.slug, set: testSet.slug };
  const { scope } = selectionOf({ scope: query.scope });
  const boards = await Promise.all(
    testSet.conditions.map((condition) =>
      parseResponse(calls.leaderboard.$get({ param, query: { condition, scope } })),
    ),
  );
  const ids = choose(boards, query);
  if (ids.length < 2 || boards[0].blind) return { boards };

  const [a, b] = ids;
  const comparison = await parseResponse(calls.comparison.$get({ param, query: { a, b, scope } }));
  const chosen = KINDS.flatMap((kind) => query[kind] ?? []).filter((id) => Object.hasOwn(comparison.metrics, id));
  // The scores of raters have no terms or segments behind them.
  const explainable = chosen.findLast((id) => !isHumanId(id));
  // One of the two may still be waiting for an official metric that comes from outside.
  const { officialMetric } = boards[0];
  const usual = [officialMetric, USUAL_METRICS[labelOf(officialMetric).kind], ...Object.keys(comparison.metrics)];
  const metric =
    query.metric || explainable || usual.find((id) => Object.hasOwn(comparison.metrics, id)) || officialMetric;
  if (!Object.hasOwn(comparison.metrics, metric)) {
    const detail = `These two do not both have ${metric}. Choose from ${Object.keys(comparison.metrics).join(", ")}.`;
    refuse({ status: 422, code: "metric_absent", title: "Unprocessable Content", detail });
  }
  const [attribution, submissions] = await Promise.all([
    isHumanId(metric)
      ? undefined
      : unlessRefused(
          HIDDEN,
          parseResponse(calls.attribution.$get({ param, query: { a, b, scope, metric, limit: query.limit } })),
        ),
    Promise.all(
      ids.map((id) => parseResponse(api.submissions[":id"].$get({ param: { id: pathParameter(id) }, query: {} }))),
    ),
  ]);
  const systems = named(submissions).map((system) => (scope ? { ...system, scope: boards[0].scope } : system));
  const { metrics: differences, pending } = comparison;
  const source = `${task.title}, ${testSet.title}`;
  return { boards, pair: { source, systems, differences, pending, labelOf, metric, chosen, attribution } };
}

/** The terms or segments that favour one of the two systems. */
export interface Contributions<Item> {
  /** This is 1 where they raise A's score over B's, and −1 where they lower it. */
  sign: number;
  /** The API lists only those that contribute most. */
  items: Item[];
  listedPoints: number;
  all: { count: number; points: number };
}

export function splitBySign<Item extends { contribution: number }>({
  up,
  down,
  items,
}: Omit<Attribution["terms"], "items"> & { items: Item[] }): Contributions<Item>[] {
  return [...Map.groupBy(items, ({ contribution }) => Math.sign(contribution))].map(([sign, group]) => ({
    sign,
    items: group,
    listedPoints: Math.abs(group.reduce((sum, { contribution }) => sum + contribution, 0)),
    all: sign > 0 ? up : down,
  }));
}
