/**
 * A restore sends the files, then the rows table by table, then finishes. Its tasks do not exist for anyone
 * until then. Each call can be repeated, so a restore that was cut off is simply run again.
 */
import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, inArray } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { BACKUP_FORMAT, FilePath, RestoredRows, RestorePath } from "../../../schema/api/backup.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { bestEffort } from "../../platform/faults.ts";
import { MB } from "../../platform/http/arrival.ts";
import { limitBody } from "../../platform/http/bodies.ts";
import { ApiError } from "../../platform/http/problems.ts";
import { type ApiEnv, FILE, jsonBody, REFUSALS, router } from "../../platform/http/router.ts";
import { sweep } from "../../sweep.ts";
import { forAdministrator } from "../access/policy.ts";
import { raiseRevisions, refreshBoards } from "../boards/refresh.ts";
import { addMissingJobs, isUnfinished } from "../scoring/jobs.ts";
import { loadTasks } from "../tasks/lookup.ts";
import { tableNamed } from "./tables.ts";

const DONE = { 204: { description: "Stored" }, ...REFUSALS };

/** An earlier format lacks only tables, and columns that have a default. */
const FORMATS = Array.from({ length: BACKUP_FORMAT }, (_, index) => String(index + 1));

const Format = z.object({ format: z.coerce.number().describe("The backup's format.") });

const whileRestorable: MiddlewareHandler<ApiEnv> = async (c, next) => {
  const format = c.req.query("format");
  if (!FORMATS.includes(format ?? "")) {
    throw new ApiError(
      422,
      "backup_format",
      `This server reads backups up to format ${BACKUP_FORMAT}, not ${format}. Upgrade it first.`,
    );
  }
  const present = await c.var.services.db.selectDistinct({ restoring: tasks.restoring }).from(tasks);
  // Even one other task has rows whose numbers the backup's would meet, and those would be taken for repeats.
  if (present.some(({ restoring }) => restoring !== c.req.param("backup"))) {
    const cure = "Restore into an empty one: locally, a new --data folder served without --sample.";
    throw new ApiError(409, "not_empty", `This installation has tasks, or a part of another backup. ${cure}`);
  }
  await next();
};

export const restoreRoutes = router()
  .openapi(
    createRoute({
      method: "put",
      path: "/restore/{backup}/files/{kind}/{folder}/{name}",
      summary: "Restore a stored file",
      // Cloudflare itself takes no larger request.
      middleware: [forAdministrator, whileRestorable, limitBody(100 * MB)],
      request: { params: RestorePath.extend(FilePath.shape), query: Format, body: FILE },
      responses: DONE,
    }),
    async (c) => {
      const { kind, folder, name } = c.req.valid("param");
      // Several large files at once would not fit in an isolate, but R2 takes a stream only of a known length.
      const content = (c.req.header("Content-Length") && c.req.raw.body) || (await c.req.raw.bytes());
      await c.var.services.objects.restore(`${kind}/${folder}/${name}`, content);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/restore/{backup}/tables/{table}",
      summary: "Restore some rows of a table",
      middleware: [forAdministrator, whileRestorable, limitBody(20 * MB)],
      request: { params: RestorePath.extend({ table: z.string() }), query: Format, body: jsonBody(RestoredRows) },
      responses: DONE,
    }),
    async (c) => {
      const { db } = c.var.services;
      const { backup, table: name } = c.req.valid("param");
      const table = tableNamed(name);
      const [first, ...others] = c.req.valid("json").rows.map((row) =>
        db
          .insert(table)
          .values(table === tasks ? { ...row, restoring: backup } : row)
          .onConflictDoNothing(),
      );
      await db.batch([first, ...others]);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/restore/{backup}/finish",
      summary: "Open the restored tasks, and take up the scoring that was waiting",
      middleware: [forAdministrator],
      request: { params: RestorePath },
      responses: DONE,
    }),
    async (c) => {
      const { services } = c.var;
      const { db } = services;
      const isRestoring = eq(tasks.restoring, c.req.valid("param").backup);
      const restored = inArray(boards.taskId, db.select({ id: tasks.id }).from(tasks).where(isRestoring));
      const sent = db
        .select({ id: submissions.id })
        .from(submissions)
        .innerJoin(boards, eq(boards.id, submissions.boardId))
        .where(restored);
      await db.batch([
        // Submissions were read after their boards, so each board is built again from them.
        raiseRevisions(db, restored),
        addMissingJobs(db, restored),
        db
          .update(jobs)
          .set({ dueAt: 0 })
          .where(and(isUnfinished, inArray(jobs.submissionId, sent))),
        db.update(tasks).set({ restoring: null }).where(isRestoring),
      ]);
      for (const { id } of await loadTasks(db)) await bestEffort("to rebuild boards", refreshBoards(services, id));
      await bestEffort("to take up the restored work", sweep(services, Date.now()));
      return c.body(null, 204);
    },
  );
