import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Disagreement, Leaderboard, TaskView, TestSetView, VersionList } from "../../../../worker/api-types.ts";
import { pageTag } from "./page-cache.ts";
import { type BoardChoices, pairToCompare, selectionOf } from "./view.ts";

interface LoadedBoard {
  board: Leaderboard;
  /** This is left out unless two ranked systems have a score of each kind. */
  disagreement?: Disagreement;
  /** This is empty while the test set has only one version. */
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
  const { api, labelOf } = page.locals;
  const calls = api.tasks[":task"].testsets[":set"];
  const param = { task: task.slug, set: testSet.slug };
  const { metric, version } = choices;
  const selection = selectionOf(choices);

  const tag = await pageTag(page, task);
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
  const ranked = board.entries.filter(({ rank, pending }) => rank !== null || pending.includes(board.metric));
  const pair = !earlier && ranked.length > 1 ? pairToCompare(board, choices, labelOf) : undefined;
  const compared = pair && (await parseResponse(calls.disagreement.$get({ param, query: { ...selection, ...pair } })));
  const disagreement = compared && compared.systems.length > 1 ? compared : undefined;
  for (const [name, value] of Object.entries(headers)) page.response.headers.set(name, value);
  return { board, disagreement, versions, earlier };
}
