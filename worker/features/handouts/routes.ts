import { createRoute, z } from "@hono/zod-openapi";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { blankable, SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { HandoutPath, HandoutQuery, HandoutView, NewHandout, StoredHandout } from "../../../schema/api/handouts.ts";
import { boardOf } from "../../model/boards.ts";
import { forOrganisers, requireSource, seesSource } from "../../model/policy.ts";
import { upload } from "../../model/request-limits.ts";
import { download, FILE, formBody, json, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { conditionsOf, requireTestSet } from "../../model/test-sets.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { handoutsOn, openHandout, removeHandout, requireHandout, storeHandout, viewHandout } from "./files.ts";

const ListQuery = z.object({ testSet: blankable(z.string()).describe("A slug, to list that test set's alone.") });

export const handoutRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/handouts`,
      summary: "List the handed-out files that you may download now",
      request: { params: TaskPath, query: ListQuery },
      responses: { 200: json(z.object({ files: z.array(HandoutView) }), "The files"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { testSet } = c.req.valid("query");
      const named = testSet === undefined ? undefined : await requireTestSet(services.db, task, testSet);
      if (named) requireSource(actor, task, named, conditionsOf(named));
      const open = (named ? [named] : await testSetsInVisit(services, task.slug)).flatMap((set) =>
        set.boards.filter(({ condition }) => seesSource(actor, task, set, condition)).map((board) => ({ set, board })),
      );
      const stored = await handoutsOn(
        services.db,
        open.map(({ board }) => board),
      );
      const files = open.flatMap(({ set, board }) =>
        stored.filter(({ boardId }) => boardId === board.id).map((file) => viewHandout(set, board, file)),
      );
      return c.json({ files }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/handouts`,
      summary: "Hand out a file with a condition's source, or replace one",
      middleware: [forOrganisers, upload(LIMITS.fileBytes)],
      request: { params: SetPath, body: formBody(NewHandout) },
      responses: {
        200: json(StoredHandout, "There was a file of this name"),
        201: json(StoredHandout, "Added"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const stored = await storeHandout(c, c.req.valid("form"));
      return stored.outcome === "added" ? c.json(stored, 201) : c.json(stored, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/handouts/{name}`,
      summary: "Download a handed-out file",
      request: { params: HandoutPath, query: HandoutQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const board = boardOf(set.boards, c.req.valid("query").condition);
      // The policy is asked first, so that a refusal does not tell whether the file exists.
      requireSource(actor, task, set, [board.condition]);
      const file = await requireHandout(services.db, board, c.req.valid("param").name);
      return download((await openHandout(services, file)).body, file.name);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${SET}/handouts/{name}`,
      summary: "Stop handing out a file, and delete it",
      middleware: [forOrganisers],
      request: { params: HandoutPath, query: HandoutQuery },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      await removeHandout(c, boardOf(c.var.set.boards, c.req.valid("query").condition), c.req.valid("param").name);
      return c.body(null, 204);
    },
  );
