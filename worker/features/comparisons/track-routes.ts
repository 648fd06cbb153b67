/** A track is compared as a test set is, with its overall boards in place of the test set's. */

import { createRoute } from "@hono/zod-openapi";
import type { BoardQuery } from "../../../schema/api/boards.ts";
import {
  Agreement,
  Disagreement,
  Effect,
  TrackAgreementQuery,
  TrackDisagreementQuery,
  TrackEffectQuery,
} from "../../../schema/api/comparisons.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import type { TrackChoice } from "../../../schema/api/tracks.ts";
import type { Board } from "../../../schema/tables/boards.ts";
import { visibilityOf } from "../../model/policy.ts";
import { type ApiContext, json, REFUSALS, router, TASK } from "../../model/router.ts";
import { boardsOfTrack, requireOverallBoard, requireTrack, setsBehind } from "../../model/tracks.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { type BoardView, callerIsCurrent, loadBoardView, UNCHANGED } from "../boards/board-view.ts";
import { viewAgreement, viewDisagreement } from "./disagreement.ts";
import { loadEffect, targetAmong } from "./effect.ts";

/** Opens the overall board that a request names. Gives nothing if the caller has its ETag. */
async function openOverall(c: ApiContext, query: BoardQuery & TrackChoice): Promise<BoardView | undefined> {
  const { services, actor, task } = c.var;
  const sets = await testSetsInVisit(services, task.slug);
  const board = await requireOverallBoard(services.db, task, sets, query);
  const visibility = visibilityOf(actor, task, setsBehind(board, sets), query.scope);
  if (await callerIsCurrent(c, [board], visibility)) return undefined;
  return loadBoardView(services, task, board, visibility, query.systems);
}

export const trackComparisonRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/disagreement`,
      summary: "See where a generic metric and a term metric order the systems differently, across a track",
      request: { params: TaskPath, query: TrackDisagreementQuery },
      responses: { 200: json(Disagreement, "The disagreement"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const query = c.req.valid("query");
      const boardView = await openOverall(c, query);
      return boardView ? c.json(viewDisagreement(boardView, query), 200) : c.body(null, 304);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/agreement`,
      summary: "See how far each two metrics agree on the order of the systems, across a track",
      request: { params: TaskPath, query: TrackAgreementQuery },
      responses: { 200: json(Agreement, "The matrix of Kendall's τ"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const boardView = await openOverall(c, c.req.valid("query"));
      return boardView ? c.json(viewAgreement(boardView), 200) : c.body(null, 304);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/effect`,
      summary: "See what each system gains from being given the terms, across a track",
      request: { params: TaskPath, query: TrackEffectQuery },
      responses: { 200: json(Effect, "Each system's mean scores and gains"), ...UNCHANGED, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const query = c.req.valid("query");
      const sets = await testSetsInVisit(services, task.slug);
      const all = await boardsOfTrack(services.db, task, sets, requireTrack(task, sets, query.track), query.direction);
      const target = targetAmong(all, query.to);
      // The difference between two means is no gain unless both are over the same test sets.
      const covered = (board: Board): string =>
        setsBehind(board, sets)
          .map(({ id }) => id)
          .join();
      const boards = [target, ...all.filter((other) => other !== target && covered(other) === covered(target))];
      const visibility = visibilityOf(actor, task, setsBehind(target, sets), query.scope);
      if (await callerIsCurrent(c, boards, visibility)) return c.body(null, 304);
      return c.json(await loadEffect(services, task, boards, visibility, query), 200);
    },
  );
