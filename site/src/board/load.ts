import { parseResponse } from "hono/client";
import type { Disagreement, Leaderboard } from "../../../worker/api-types.ts";
import type { ApiClient } from "../api/client.ts";
import { KINDS, ofKind } from "../metrics.ts";
import type { BoardChoices } from "./view.ts";

export interface LoadedBoard {
  board: Leaderboard;
  /** Left out unless there are two ranked systems and a metric of each kind. */
  disagreement?: Disagreement;
}

export async function loadBoard(
  api: ApiClient,
  param: { task: string; set: string },
  { condition, metric, generic, term }: BoardChoices,
): Promise<LoadedBoard> {
  const testSet = api.tasks[":task"].testsets[":set"];
  const board = await parseResponse(testSet.leaderboard.$get({ param, query: { condition, metric } }));
  const ranked = board.entries.filter(({ rank }) => rank !== null);
  if (ranked.length < 2 || KINDS.some((kind) => ofKind(kind, board.metrics).length === 0)) return { board };
  const disagreement = await parseResponse(testSet.disagreement.$get({ param, query: { condition, generic, term } }));
  return { board, disagreement };
}
