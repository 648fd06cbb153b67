import { createRoute } from "@hono/zod-openapi";
import {
  BoardChoice,
  Leaderboard,
  LeaderboardQuery,
  Overall,
  OverallQuery,
  VersionList,
} from "../../../schema/api/boards.ts";
import { SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { seesEdition, visibilityOf } from "../../model/policy.ts";
import { json, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { requireOverallBoard, setsBehind } from "../../model/tracks.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { callerIsCurrent, chooseBoard, loadBoardView, UNCHANGED } from "./board-view.ts";
import { earlierEdition, versionsOf, viewEarlierBoard } from "./earlier-versions.ts";
import { viewLeaderboard, viewOverall } from "./ranking.ts";

export const boardRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/leaderboard`,
      summary: "Read a board",
      request: { params: SetPath, query: LeaderboardQuery },
      responses: { 200: json(Leaderboard, "The board"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const query = c.req.valid("query");
      const { board, visibility } = chooseBoard(c, query);
      const edition = await earlierEdition(c, { set, board }, query.version);
      if (await callerIsCurrent(c, [board], visibility)) return c.body(null, 304);
      const boardView = await loadBoardView(services, task, board, visibility, query.systems);
      if (!edition) return c.json(viewLeaderboard(boardView, query.metric), 200);
      return c.json(await viewEarlierBoard(services, { board, edition }, boardView, query.metric), 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/versions`,
      summary: "List the versions of a test set that a board has scores on",
      request: { params: SetPath, query: BoardChoice.pick({ condition: true }) },
      responses: { 200: json(VersionList, "The versions"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const scored = await versionsOf(services.db, set, chooseBoard(c, c.req.valid("query")).board);
      const versions = scored
        .filter((row) => row === scored.at(-1) || seesEdition(actor, task, set, row.edition))
        .map(({ version, createdAt, edition }) => ({ version, createdAt: toTime(createdAt), label: edition.label }));
      return c.json({ versions }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/overall`,
      summary: "Read the ranking across the test sets of a track, or of one of its directions",
      request: { params: TaskPath, query: OverallQuery },
      responses: { 200: json(Overall, "The overall ranking"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const query = c.req.valid("query");
      const sets = await testSetsInVisit(services, task.slug);
      const board = await requireOverallBoard(services.db, task, sets, query);
      const visibility = visibilityOf(actor, task, setsBehind(board, sets), query.scope);
      if (await callerIsCurrent(c, [board], visibility)) return c.body(null, 304);
      const boardView = await loadBoardView(services, task, board, visibility, query.systems);
      return c.json({ ...viewOverall(boardView, query.metric), direction: query.direction }, 200);
    },
  );
