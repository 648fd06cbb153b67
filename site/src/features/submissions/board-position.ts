import { parseResponse } from "hono/client";
import { withScores } from "../../../../core/reports/ranking.ts";
import type { Entry, SubmissionView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";

/** Where a submission stands on its board. */
interface BoardPosition {
  rank?: { place: number; of: number; metric: string };
  /** The entry of its system, if the board shows another file in its place. */
  successor?: Entry;
  /** The entries that are worth comparing it with: the first, its neighbours, and its successor. */
  rivals: Entry[];
}

export async function loadBoardPosition(api: ApiClient, submission: SubmissionView): Promise<BoardPosition> {
  const { id, status, task, testSet, condition, team, system } = submission;
  if (status !== "scored") return { rivals: [] };
  const { leaderboard } = api.tasks[":task"].testsets[":set"];
  const board = await parseResponse(leaderboard.$get({ param: { task, set: testSet }, query: { condition } }));
  const listed = submission.late ? board.late : board.entries;
  const entry = listed.find((other) => other.team === team && other.system === system);
  const successor = entry?.submission === id ? undefined : entry;
  const ranked = board.entries.filter(({ rank }) => rank !== null);
  const index = ranked.findIndex((other) => other.submission === id);
  const place = ranked[index]?.rank;
  const near = index < 0 ? [] : ranked.slice(Math.max(0, index - 1), index + 2);
  const rivals = new Set([...ranked.slice(0, 1), ...near, ...(successor ? [successor] : [])]);
  return {
    rank: place ? { place, of: ranked.length, metric: board.metric } : undefined,
    successor,
    rivals: board.blind
      ? []
      : [...rivals].filter((other) => other.submission !== id && withScores(board).includes(other)),
  };
}
