import { parseResponse } from "hono/client";
import { scoreDecimals } from "../../../../core/reports/decimals.ts";
import { KINDS, type LabelOf, systemLabel } from "../../../../core/reports/labels.ts";
import type {
  Attribution,
  Comparison,
  Leaderboard,
  SubmissionView,
  TaskView,
  TestSetView,
} from "../../../../worker/api-types.ts";
import { pathParameter } from "../../client/api.ts";
import { HIDDEN, refuse, unlessRefused } from "../../client/problem.ts";
import { selectionOf } from "../boards/view.ts";

export interface Side extends SubmissionView {
  /** Tells it from the other side. */
  name: string;
}

export interface Pair {
  sides: Side[];
  comparison: Comparison;
  labelOf: LabelOf;
  /** The one to explain. */
  metric: string;
  /** Those that the reader had set against each other in the view before, if both sides have them. */
  chosen: string[];
  /** Left out while the test set is hidden from the reader, and for an external metric. */
  attribution?: Attribution;
}

export interface Compared {
  /** One for each condition. */
  boards: Leaderboard[];
  /** Left out while scores are blind, and until there are two submissions. */
  pair?: Pair;
}

function named([a, b]: SubmissionView[]): Side[] {
  const names = [a, b].map(
    (side) => systemLabel(side, [a, b]) + (a.condition === b.condition ? "" : ` (${side.condition})`),
  );
  return [a, b].map((side, index) => ({
    ...side,
    name: names[0] === names[1] ? `${names[index]} (${"AB"[index]})` : names[index],
  }));
}

/** A side that is left out becomes the best other system, on the same board if there is one. */
function choose(boards: Leaderboard[], { a, b, condition }: Record<string, string | undefined>): string[] {
  const idsOn = ({ entries, late }: Leaderboard): string[] => [...entries, ...late].map(({ submission }) => submission);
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
  // An external metric has no terms or segments behind it.
  const explainable = chosen.findLast((id) => !labelOf(id).external);
  const metric = query.metric || explainable || boards[0].officialMetric;
  if (!Object.hasOwn(comparison.metrics, metric)) {
    const detail = `These two do not both have ${metric}. Choose from ${Object.keys(comparison.metrics).join(", ")}.`;
    refuse({ status: 422, code: "metric_absent", title: "Unprocessable Content", detail });
  }
  const [attribution, submissions] = await Promise.all([
    labelOf(metric).external
      ? undefined
      : unlessRefused(
          HIDDEN,
          parseResponse(calls.attribution.$get({ param, query: { a, b, scope, metric, limit: query.limit } })),
        ),
    Promise.all(
      ids.map((id) => parseResponse(api.submissions[":id"].$get({ param: { id: pathParameter(id) }, query: {} }))),
    ),
  ]);
  const sides = named(submissions).map((side) => (scope ? { ...side, scope: boards[0].scope } : side));
  return { boards, pair: { sides, comparison, labelOf, metric, chosen, attribution } };
}

/** The side that a difference of a minus b favours. */
export function favoured({ sides, labelOf }: Pair, metric: string, difference: number): Side {
  return sides[difference > 0 === labelOf(metric).higherIsBetter ? 0 : 1];
}

export function decimalsOf({ comparison }: Pair, metric: string): number {
  const { a, b } = comparison.metrics[metric];
  return scoreDecimals(metric, [a, b]);
}

/** Rounded up, so that it never claims more than the test found. Before the release it comes with two decimals. */
export function formatP(p: number, exact: boolean): string {
  return exact ? (Math.ceil(p * 1000) / 1000).toFixed(3) : `≤ ${p.toFixed(2)}`;
}

/** The listed units that add to the difference, and those that take from it. */
export function splitItems<Item extends { contribution: number }>({
  up,
  down,
  items,
}: Omit<Attribution["terms"], "items"> & { items: Item[] }): {
  sign: number;
  items: Item[];
  listed: number;
  all: { count: number; points: number };
}[] {
  return [...Map.groupBy(items, ({ contribution }) => Math.sign(contribution))].map(([sign, group]) => ({
    sign,
    items: group,
    listed: Math.abs(group.reduce((sum, { contribution }) => sum + contribution, 0)),
    all: sign > 0 ? up : down,
  }));
}
