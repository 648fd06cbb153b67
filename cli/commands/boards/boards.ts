import { type InferRequestType, parseResponse } from "hono/client";
import { labelsWith } from "../../../core/reports/labels.ts";
import { listedFormsNotes, rankingTable, versionsOf } from "../../../core/reports/ranking.ts";
import type { Leaderboard, Overall } from "../../../worker/api-types.ts";
import { answer, type InTask, listing, marks } from "../../client/answer.ts";
import { type Connection, connectAsAnyone } from "../../client/connection.ts";
import { table, terminalTable } from "../../terminal/table.ts";

/** These options say which entries and scores are read. */
export interface Selecting {
  official?: boolean;
  final?: boolean;
}

export interface RankingOptions extends InTask, Selecting {
  condition?: string;
  metric?: string;
}

export interface BoardOptions extends RankingOptions {
  testset: string;
}

export interface OverallOptions extends RankingOptions {
  track?: string;
  direction?: string;
}

type Query = InferRequestType<Connection["api"]["tasks"][":task"]["overall"]["$get"]>["query"];

/** These follow the metric that ranks, so that a generic metric and a term metric are always both in view. */
const ALWAYS_SHOWN = ["chrfpp", "bleu", "term_accuracy"];

export function selectionOf({ official, final }: Selecting): { systems?: "primary"; scope?: "final" } {
  return { systems: official ? "primary" : undefined, scope: final ? "final" : undefined };
}

export function queryOf(options: RankingOptions): Query {
  return { condition: options.condition, metric: options.metric, ...selectionOf(options) };
}

function entriesTable(name: string, ranking: Leaderboard | Overall): string {
  const { metric, metrics, externalMetrics } = ranking;
  const others = [...ALWAYS_SHOWN, ...externalMetrics.map(({ id }) => id)].filter((id) => metrics.includes(id));
  const shown = [...new Set([metric, ...others])];
  const columns = { shown, essential: shown, chosen: false };
  return terminalTable(rankingTable("ranking", name, ranking, columns, labelsWith(externalMetrics)));
}

/** Gives a heading, the entries, the systems that are left out, and the versions that the scores were computed on. */
function describeRanking(name: string, ranking: Leaderboard | Overall, leftOut = ""): string {
  const heading = marks({
    [`${name}, condition ${ranking.condition}`]: true,
    "official ranking": ranking.systems === "primary",
    "each direction weighing the same": "weighting" in ranking && ranking.weighting === "directions",
    "without the held-out segments": ranking.scope === "live",
    "with no scores until the close": ranking.blind,
  });
  const versions = versionsOf(ranking).map(({ testSet, version, label, signatures }) => [
    `${testSet}, version ${version}${label === null ? "" : `, re-scored: ${label}`}`,
    signatures[ranking.metric] ?? "",
  ]);
  const notes = listedFormsNotes(ranking).join("\n");
  return [heading, entriesTable(name, ranking), leftOut, notes, table(versions)].filter(Boolean).join("\n\n");
}

export async function showBoard(options: BoardOptions): Promise<void> {
  const { task, testset: set } = options;
  const { leaderboard } = connectAsAnyone().api.tasks[":task"].testsets[":set"];
  const board = await parseResponse(leaderboard.$get({ param: { task, set }, query: queryOf(options) }));
  answer(options, board, describeRanking(`${task} ${set}`, board));
}

export async function showOverall(options: OverallOptions): Promise<void> {
  const { task, track, direction } = options;
  const overall = await parseResponse(
    connectAsAnyone().api.tasks[":task"].overall.$get({
      param: { task },
      query: { ...queryOf(options), track, direction },
    }),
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
  const name = [task, overall.track, overall.direction, "overall"].filter(Boolean).join(" ");
  answer(options, overall, describeRanking(name, overall, incomplete));
}
