import { createRoute } from "@hono/zod-openapi";
import { TaskPath } from "../../../schema/api/fields.ts";
import { Findings, FindingsQuery } from "../../../schema/api/findings.ts";
import { visibilityOf } from "../../model/policy.ts";
import { json, REFUSALS, router, TASK } from "../../model/router.ts";
import { boardsOfTrack, requireTrack } from "../../model/tracks.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { callerIsCurrent, UNCHANGED } from "../boards/board-view.ts";
import { boardsOfTestSets, loadFindings } from "./findings.ts";

export const findingsRoutes = router().openapi(
  createRoute({
    method: "get",
    path: `${TASK}/findings`,
    summary: "Read a track's scores under every condition, on each test set and as their mean",
    request: { params: TaskPath, query: FindingsQuery },
    responses: { 200: json(Findings, "The findings"), ...UNCHANGED, ...REFUSALS },
  }),
  async (c) => {
    const { services, actor, task } = c.var;
    const query = c.req.valid("query");
    const sets = await testSetsInVisit(services, task.slug);
    const track = requireTrack(task, sets, query.track);
    const overallBoards = await boardsOfTrack(services.db, task, sets, track);
    const visibility = visibilityOf(actor, task, track.sets, query.scope);
    if (await callerIsCurrent(c, [...overallBoards, ...boardsOfTestSets(track)], visibility)) return c.body(null, 304);
    return c.json(
      await loadFindings(services, task, { track, overallBoards }, visibility, query.systems ?? "all"),
      200,
    );
  },
);
