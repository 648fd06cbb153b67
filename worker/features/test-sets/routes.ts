import { createRoute, z } from "@hono/zod-openapi";
import { eq, inArray } from "drizzle-orm";
import { DEFAULT_CONDITION } from "../../../core/base/test-set.ts";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { wordFormsOf } from "../../../core/formats/import-report.ts";
import { SOURCE_FORMATS, writeSource } from "../../../core/formats/source-export.ts";
import { parseTags } from "../../../core/formats/texts/tagged-text.ts";
import { writeTestSet } from "../../../core/formats/texts/termboard-jsonl.ts";
import { scoringVersionOf } from "../../../core/scoring/scorer.ts";
import { blankable, SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { ImportReport, ImportResult, NewTestSet, TestSetChanges, TestSetView } from "../../../schema/api/test-sets.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { editions, langsOf, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { boardOf } from "../../model/boards.ts";
import { requireConfirmed } from "../../model/consequences.ts";
import { drawHoldout } from "../../model/holdout.ts";
import { logged } from "../../model/log.ts";
import { forHiddenData, forOrganisers, requireSource } from "../../model/policy.ts";
import { smallBody, upload } from "../../model/request-limits.ts";
import { download, FILE, formBody, json, jsonBody, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { loadConditions, loadReport, loadSource, loadVersion } from "../../model/test-set-files.ts";
import { conditionsOf, newestEdition, newestVersion, viewTestSet } from "../../model/test-sets.ts";
import { ApiError } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { changeBoards } from "../boards/refresh.ts";
import { deleteMetrics } from "../external-metrics/declarations.ts";
import { deleteHandouts, isOnBoards } from "../handouts/files.ts";
import { consequencesOfMove, moveStatements, requirePossible } from "../tracks/placement.ts";
import { importTestSet } from "./import.ts";
import { AWAITS_RESCORE } from "./save-version.ts";

const SourceQuery = z.object({
  condition: blankable(z.string()).describe("Whose terms to hand out. Where there are several, none by default."),
  format: blankable(z.enum(SOURCE_FORMATS)).describe("The test set's `sourceFormat` by default."),
  tags: blankable(z.string()).describe(
    "Three tags with spaces between them, for the format `tagged`, which they imply.",
  ),
});

const Holdout = z.object({ share: z.number(), segments: z.array(z.object({ doc: z.string(), id: z.string() })) });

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
      summary: "Retitle a test set, move it to another track, or leave it out of the overall ranking",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(TestSetChanges) },
      responses: { 200: json(TestSetView, "The test set"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const { db } = services;
      const { confirmed, ...changes } = c.req.valid("json");
      const move = { task, before: set, after: { ...set, ...changes } };
      const update = db
        .update(testSets)
        .set({ ...changes, slug: set.slug })
        .where(eq(testSets.id, set.id));
      const log = logged(c, "test_set.change", { testSet: set.slug, ...changes });
      if (move.after.track === set.track && move.after.overall === set.overall) await db.batch([update, ...log]);
      else {
        requirePossible(move);
        if (confirmed) requireConfirmed(await consequencesOfMove(db, move), confirmed);
        await changeBoards(services, task, [update, ...(await moveStatements(db, move)), ...log]);
      }
      return c.json(viewTestSet(task, move.after), 200);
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
      // A submission that arrives meanwhile refers to its board, and so makes this whole batch fail.
      await changeBoards(services, task, [
        ...deleteHandouts(db, isOnBoards(set.boards)),
        loosenFolders(db, boards, eq(boards.testSetId, set.id)),
        db.delete(boards).where(eq(boards.testSetId, set.id)),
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
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/source`,
      summary: "Download the file to translate",
      request: { params: SetPath, query: SourceQuery },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task, set } = c.var;
      const { condition, tags, format = tags ? "tagged" : set.sourceFormat } = c.req.valid("query");
      const board = condition === undefined && set.boards.length > 1 ? undefined : boardOf(set.boards, condition);
      requireSource(actor, task, set, board ? [board.condition] : conditionsOf(set));
      const source = await loadSource(services, set);
      const handed = board
        ? (await loadConditions(services, set))[board.position]
        : { name: DEFAULT_CONDITION, handout: [] };
      const languages = await loadLanguages(services, source.langs);
      const { text, extension, mediaType } = writeSource(
        source,
        languages.source,
        handed,
        format,
        tags ? parseTags(tags) : undefined,
      );
      return download(text, [task.slug, set.slug, condition ?? [], extension].flat().join("."), mediaType);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/export`,
      summary: "Download the newest version, with references and annotations, as Termboard JSONL",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const version = await newestVersion(services.db, set);
      const testSet = { ...(await loadVersion(services, version)), conditions: await loadConditions(services, set) };
      return download(writeTestSet(testSet), `${task.slug}.${set.slug}.v${version.number}.jsonl`, "application/jsonl");
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/report`,
      summary: "Read the import report of the newest version",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: json(ImportReport, "The report"), ...REFUSALS },
    }),
    async (c) => {
      const { services, set } = c.var;
      const version = await newestVersion(services.db, set);
      const [report, edition] = await Promise.all([loadReport(services, version), newestEdition(services.db, set)]);
      // Leave out the stored warnings that were only true of the upload, so that the report describes the test set as
      // it is now.
      const outdated = ["handouts_kept", ...(edition.versionId === version.id ? [AWAITS_RESCORE.code] : [])];
      const warnings = report.warnings.filter(({ code }) => !outdated.includes(code));
      // A test set that has been re-scored by this release finds word forms as this release does.
      const wordForms = edition.engine === scoringVersionOf(langsOf(set)) && wordFormsOf(langsOf(set));
      return c.json({ ...report, ...wordForms, conditions: conditionsOf(set), warnings }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${SET}/holdout`,
      summary: "List the held-out segments",
      middleware: [forHiddenData],
      request: { params: SetPath },
      responses: { 200: json(Holdout, "The holdout"), ...REFUSALS },
    }),
    async (c) => {
      const { services, set } = c.var;
      const { holdout } = await newestEdition(services.db, set);
      const { segments } = await loadSource(services, set);
      const heldOut = await drawHoldout(segments, set.holdoutSeed, holdout);
      const listed = segments.filter((_, index) => heldOut.has(index)).map(({ doc, id }) => ({ doc, id }));
      return c.json({ share: holdout, segments: listed }, 200);
    },
  );
