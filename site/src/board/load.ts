import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Disagreement, Leaderboard, TaskView, TestSetView, VersionList } from "../../../worker/api-types.ts";
import { KINDS, ofKind } from "../metrics.ts";
import { pageTag } from "./page-tag.ts";
import { selectionOf } from "./query.ts";
import type { BoardChoices } from "./view.ts";

export interface LoadedBoard {
  board: Leaderboard;
  /** Left out unless there are two ranked systems and a metric of each kind. */
  disagreement?: Disagreement;
  /** Empty while there is only one. */
  versions: VersionList["versions"];
  /** The board is that of an earlier version, which has no disagreement to show. */
  earlier: boolean;
}

/** Gives a 304 for the page to return if the reader has it already, and otherwise sets the page's ETag. */
export async function loadBoard(
  page: AstroGlobal,
  task: TaskView,
  testSet: TestSetView,
  choices: BoardChoices,
): Promise<LoadedBoard | Response> {
  const { api, identity } = page.locals;
  const calls = api.tasks[":task"].testsets[":set"];
  const param = { task: task.slug, set: testSet.slug };
  const { metric, generic, term, version } = choices;
  const selection = selectionOf(choices);

  const tag = await pageTag(page.request, identity, task);
  const answer = await calls.leaderboard.$get(
    { param, query: { ...selection, metric, version } },
    { headers: tag.conditions },
  );
  const headers = tag.headers(answer);
  if (answer.status === 304) return new Response(null, { status: 304, headers });

  const board = await parseResponse(answer);
  const { versions } =
    version || board.version > 1
      ? await parseResponse(calls.versions.$get({ param, query: { condition: board.condition } }))
      : { versions: [] };
  const earlier = versions.some((other) => other.version > board.version);
  const ranked = board.entries.filter(({ rank }) => rank !== null);
  const comparable = !earlier && ranked.length > 1 && KINDS.every((kind) => ofKind(kind, board.metrics).length > 0);
  const disagreement = comparable
    ? await parseResponse(calls.disagreement.$get({ param, query: { ...selection, generic, term } }))
    : undefined;
  for (const [name, value] of Object.entries(headers)) page.response.headers.set(name, value);
  return { board, disagreement, versions, earlier };
}
