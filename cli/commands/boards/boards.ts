import { type InferRequestType, parseResponse } from "hono/client";
import { findMetric } from "../../../core/metrics/registry.ts";
import { scoreDecimals } from "../../../core/reports/numbers.ts";
import { isFlagged } from "../../../core/scoring/stuffing.ts";
import type { Entry, Leaderboard, Overall } from "../../../worker/api-types.ts";
import { answer, type InTask, listing, marks } from "../../client/answer.ts";
import { type Connection, connectAsAnyone } from "../../client/connection.ts";
import { formatScore } from "../../terminal/scores.ts";
import { table } from "../../terminal/table.ts";

export interface RankingOptions extends InTask {
  condition?: string;
  metric?: string;
  official?: boolean;
  final?: boolean;
}

export interface BoardOptions extends RankingOptions {
  testset: string;
}

type Query = InferRequestType<Connection["api"]["tasks"][":task"]["overall"]["$get"]>["query"];

/** Beside the one that ranks, so that a generic metric and a term metric are always both in view. */
const COMPANIONS = ["chrfpp", "bleu", "term_accuracy"];

function queryOf({ condition, metric, official, final }: RankingOptions): Query {
  return { condition, metric, systems: official ? "primary" : undefined, scope: final ? "final" : undefined };
}

function entriesTable({ metric, metrics }: Leaderboard | Overall, entries: Entry[]): string {
  const external = metrics.filter((id) => !findMetric(id));
  const others = [...COMPANIONS, ...external].filter((id) => id !== metric && metrics.includes(id));
  const decimals = Object.fromEntries(
    [metric, ...others].map((id) => [
      id,
      scoreDecimals(
        id,
        entries.map(({ scores }) => scores[id]),
      ),
    ]),
  );
  const scoreCell = ({ scores, pending }: Pick<Entry, "scores" | "pending">, id: string): string =>
    pending.includes(id) ? "pending" : formatScore(scores[id], decimals[id]);
  const rows = entries.map(({ rank, rankRange, system, team, intervals, primary, baseline, warnings, ...entry }) => [
    String(rank ?? "–"),
    [...new Set(rankRange)].join("–"),
    system,
    team,
    scoreCell(entry, metric),
    intervals[metric]?.map((bound) => formatScore(bound, decimals[metric])).join("–") ?? "",
    ...others.map((id) => scoreCell(entry, id)),
    marks({ primary, baseline, flagged: isFlagged({ warnings }) }),
  ]);
  return table(
    [["rank", "range", "system", "team", metric, "95% interval", ...others, ""], ...rows],
    ["right", "right", "left", "left", "right", "right", ...others.map(() => "right" as const)],
  );
}

/** The heading, the entries, whatever is listed apart, and what the scores were computed from. */
function describeRanking(name: string, ranking: Leaderboard | Overall, apart: string): string {
  const heading = marks({
    [`${name}, condition ${ranking.condition}`]: true,
    "official ranking": ranking.systems === "primary",
    "without the held-out segments": ranking.scope === "live",
    "with no scores until the close": ranking.blind,
  });
  const bases = ("testSets" in ranking ? ranking.testSets : [ranking]).map(
    ({ testSet, version, label, signatures }) => [
      `${testSet}, version ${version}${label === null ? "" : `, re-scored: ${label}`}`,
      signatures[ranking.metric] ?? "",
    ],
  );
  const entries = ranking.entries.length ? entriesTable(ranking, ranking.entries) : "No system is ranked yet.";
  return [heading, entries, apart, table(bases)].filter(Boolean).join("\n\n");
}

export async function showBoard(options: BoardOptions): Promise<void> {
  const { task, testset: set } = options;
  const { leaderboard } = connectAsAnyone().api.tasks[":task"].testsets[":set"];
  const board = await parseResponse(leaderboard.$get({ param: { task, set }, query: queryOf(options) }));
  const late = board.late.length ? `Late, and never ranked:\n${entriesTable(board, board.late)}` : "";
  answer(options, board, describeRanking(`${task} ${set}`, board, late));
}

export async function showOverall(options: RankingOptions): Promise<void> {
  const { task } = options;
  const overall = await parseResponse(
    connectAsAnyone().api.tasks[":task"].overall.$get({ param: { task }, query: queryOf(options) }),
  );
  const incomplete = listing(
    overall.incomplete,
    {
      "not ranked": ({ system }) => system,
      team: ({ team }) => team,
      lacks: ({ missing }) => missing.join(", "),
    },
    "",
  );
  answer(options, overall, describeRanking(`${task} overall`, overall, incomplete));
}
