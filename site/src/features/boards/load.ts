import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Disagreement, Leaderboard, TaskView, TestSetView, VersionList } from "../../../../worker/api-types.ts";
import { taggingPage } from "./page-cache.ts";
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

export async function loadBoard(
  page: AstroGlobal,
  task: TaskView,
  testSet: TestSetView,
  choices: BoardChoices,
): Promise<LoadedBoard> {
  const { api, labelOf } = page.locals;
  const calls = api.tasks[":task"].testsets[":set"];
  const param = { task: task.slug, set: testSet.slug };
  const { metric, version } = choices;
  const selection = selectionOf(choices);

  const board = await parseResponse(
    calls.leaderboard.$get({ param, query: { ...selection, metric, version } }, await taggingPage(page, task)),
  );
  const { versions } =
    version || board.version > 1
      ? await parseResponse(calls.versions.$get({ param, query: { condition: board.condition } }))
      : { versions: [] };
  const earlier = versions.some((other) => other.version > board.version);
  const ranked = board.entries.filter(({ rank, pending }) => rank !== null || pending.includes(board.metric));
  const pair = !earlier && ranked.length > 1 ? pairToCompare(board, choices, labelOf) : undefined;
  const query = { ...selection, ...pair, limit: "0" };
  const compared = pair && (await parseResponse(calls.disagreement.$get({ param, query })));
  const disagreement = compared && compared.systems.length > 1 ? compared : undefined;
  return { board, disagreement, versions, earlier };
}
