import { createRoute } from "@hono/zod-openapi";
import { and, eq, inArray, isNull, notInArray } from "drizzle-orm";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { ImportResult, NewTestSet, TestSetChanges, TestSetView } from "../../../schema/api/test-sets.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody, upload } from "../../model/request-limits.ts";
import { formBody, json, jsonBody, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { viewTestSet } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";
import { changeBoards } from "../boards/refresh.ts";
import { deleteMetrics } from "../external-metrics/declarations.ts";
import { importTestSet } from "./import.ts";

export const testSetRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/testsets`,
      summary: "Import a test set, or a new version of one",
      middleware: [forOrganisers, upload(LIMITS.importBytes)],
      request: { params: TaskPath, body: formBody(NewTestSet) },
      responses: {
        200: json(ImportResult, "A dry run, or the same as the newest version: nothing was stored"),
        201: json(ImportResult, "Imported"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { result, stored } = await importTestSet(c, c.req.valid("form"));
      return stored ? c.json(result, 201) : c.json(result, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: SET,
      summary: "Read a test set's description",
      request: { params: SetPath },
      responses: { 200: json(TestSetView, "The test set"), ...REFUSALS },
    }),
    (c) => c.json(viewTestSet(c.var.task, c.var.set), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: SET,
      summary: "Change a test set's title",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(TestSetChanges) },
      responses: { 200: json(TestSetView, "The test set"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const changes = c.req.valid("json");
      await services.db.batch([
        services.db.update(testSets).set(changes).where(eq(testSets.id, set.id)),
        ...logged(c, "test_set.change", { testSet: set.slug, ...changes }),
      ]);
      return c.json(viewTestSet(task, { ...set, ...changes }), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${SET}/release`,
      summary: "Close a test set and open all of it to everyone, for good",
      middleware: [forOrganisers],
      request: { params: SetPath },
      responses: { 200: json(TestSetView, "Released"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      if (set.development || set.releasedAt !== null) return c.json(viewTestSet(task, set), 200);
      const releasedAt = Date.now();
      await services.db.batch([
        services.db.update(testSets).set({ releasedAt }).where(eq(testSets.id, set.id)),
        ...logged(c, "test_set.release", { testSet: set.slug }),
      ]);
      return c.json(viewTestSet(task, { ...set, releasedAt }), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: SET,
      summary: "Delete a test set that has no submissions",
      middleware: [forOrganisers],
      request: { params: SetPath },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const { db } = services;
      const boardIds = set.boards.map(({ id }) => id);
      if (await db.$count(submissions, inArray(submissions.boardId, boardIds))) {
        throw new ApiError(409, "has_submissions", "This test set has submissions, and those are never erased.");
      }
      const conditionsInUse = db
        .select({ condition: boards.condition })
        .from(boards)
        .innerJoin(testSets, eq(testSets.id, boards.testSetId))
        .where(and(eq(testSets.taskId, task.id), eq(testSets.overall, true)));
      const unusedOverall = and(
        eq(boards.taskId, task.id),
        isNull(boards.testSetId),
        notInArray(boards.condition, conditionsInUse),
      );
      // A submission that arrives meanwhile refers to its board, and so makes this whole batch fail.
      await changeBoards(services, task, [
        loosenFolders(db, boards, eq(boards.testSetId, set.id)),
        db.delete(boards).where(eq(boards.testSetId, set.id)),
        loosenFolders(db, boards, unusedOverall),
        db.delete(boards).where(unusedOverall),
        ...deleteMetrics(db, eq(externalMetrics.testSetId, set.id)),
        db.delete(editions).where(eq(editions.testSetId, set.id)),
        loosenFolders(db, versions, eq(versions.testSetId, set.id)),
        db.delete(versions).where(eq(versions.testSetId, set.id)),
        loosenFolders(db, testSets, eq(testSets.id, set.id)),
        db.delete(testSets).where(eq(testSets.id, set.id)),
        ...logged(c, "test_set.delete", { testSet: set.slug }),
      ]);
      return c.body(null, 204);
    },
  );
