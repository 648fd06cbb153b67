/**
 * A backup can be taken while uploads come in. One batch reads the small tables whole, and how far the large ones go,
 * so nothing in a backup refers to a row that it lacks. Files never change, so they can be read afterwards.
 *
 * A restore sends the files, then the rows table by table, and then finishes. Its tasks do not exist for anyone until
 * then. Each call can be repeated, so a restore that was cut off is simply run again.
 *
 * Files travel in bundles, which are multipart forms, since a request for each small file would take most of the time.
 */

import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, getTableColumns, getTableName, inArray, isNotNull, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { MiddlewareHandler } from "hono";
import { BUNDLE } from "../../../core/formats/files/limits.ts";
import {
  BACKUP_FORMAT,
  BackupStart,
  Bundle,
  BundleKeys,
  FilePath,
  FilesPage,
  RestoredRows,
  RestorePath,
  ROWS_PER_CALL,
  RowsPage,
  RowsQuery,
} from "../../../schema/api/backups.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { boards, publications } from "../../../schema/tables/boards.ts";
import { externalJobs, externalMetrics, taskMetrics } from "../../../schema/tables/external-metrics.ts";
import { handoutFiles } from "../../../schema/tables/handouts.ts";
import { campaigns, judgements, raters } from "../../../schema/tables/human-evaluation.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { logEntries, organisers, systems, tasks, teams, tokens } from "../../../schema/tables/tasks.ts";
import { candidates, termBanks } from "../../../schema/tables/term-banks.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { addMissingJobs, isUnfinished } from "../../model/jobs.ts";
import { forAdministrator } from "../../model/policy.ts";
import { FORM_OVERHEAD, limitBody, smallBody } from "../../model/request-limits.ts";
import { type ApiEnv, download, FILE, formBody, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { loadTasks } from "../../model/tasks.ts";
import type { Bucket } from "../../platform/bucket.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError, bestEffort, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { MB } from "../../platform/upload-gate.ts";
import { refreshBoards } from "../boards/refresh.ts";
import { queueOverdueWork } from "../scoring/consumer.ts";

/** These tables grow with every upload, so they are read in pages. */
const LARGE_TABLES: SQLiteTable[] = [logEntries, submissions, jobs, externalJobs, candidates, judgements];

/** These are all the tables of a backup. Each comes after those that it refers to. */
const TABLES: SQLiteTable[] = [
  tasks,
  teams,
  systems,
  organisers,
  tokens,
  testSets,
  versions,
  editions,
  boards,
  handoutFiles,
  publications,
  termBanks,
  taskMetrics,
  externalMetrics,
  campaigns,
  raters,
  ...LARGE_TABLES,
];

function tableNamed(name: string): SQLiteTable {
  const table = TABLES.find((candidate) => getTableName(candidate) === name);
  if (!table) throw notFound(`table "${name}"`);
  return table;
}

function inPages<Row>(rows: Row[]): Row[][] {
  return [...Map.groupBy(rows, (_, index) => Math.floor(index / ROWS_PER_CALL)).values()];
}

async function startBackup(db: Database): Promise<BackupStart> {
  // Restoring such a backup would open tasks that lack some of their rows.
  if (await db.$count(tasks, isNotNull(tasks.restoring))) {
    throw new ApiError(409, "restoring", "A restore into this installation has not finished. Run it again first.");
  }
  const [first, ...others] = TABLES.map((table) =>
    LARGE_TABLES.includes(table)
      ? db.select({ through: sql`coalesce(max(rowid), 0)` }).from(table)
      : db.select().from(table).orderBy(sql`rowid`),
  );
  const results = await db.batch([first, ...others]);
  const tables = TABLES.map((table, index) => ({
    name: getTableName(table),
    ...(LARGE_TABLES.includes(table)
      ? { pages: [], through: Number(results[index][0].through) }
      : { pages: inPages(results[index]), through: null }),
  }));
  return { id: newId(), format: BACKUP_FORMAT, createdAt: toTime(Date.now()), tables };
}

async function readBundle(objects: Bucket, keys: string[]): Promise<FormData> {
  // A read that is retried must count only once.
  const sizes = new Map<string, number>();
  async function take(key: string, object: R2ObjectBody | null): Promise<Blob> {
    if (!object) throw notFound(`file ${key}`);
    sizes.set(key, object.size);
    if ([...sizes.values()].reduce((sum, size) => sum + size) <= BUNDLE.bytes) return object.blob();
    await object.body.cancel();
    const detail = `A bundle holds at most ${BUNDLE.bytes / MB} MB. Ask for fewer files, and for a larger one by itself.`;
    throw new ApiError(413, "file_too_large", detail);
  }
  const bundle = new FormData();
  await Promise.all(
    [...new Set(keys)].map(async (key) => bundle.append(key, await objects.read(key, (object) => take(key, object)))),
  );
  return bundle;
}

export const backupRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/backup",
      summary: "Start a backup of the whole installation",
      middleware: [forAdministrator],
      responses: { 200: json(BackupStart, "The small tables, and how far the large ones go"), ...REFUSALS },
    }),
    async (c) => c.json(await startBackup(c.var.services.db), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/backup/tables/{table}",
      summary: "Read a page of a large table",
      middleware: [forAdministrator],
      request: { params: z.object({ table: z.string() }), query: RowsQuery },
      responses: { 200: json(RowsPage, "The rows"), ...REFUSALS },
    }),
    async (c) => {
      const table = tableNamed(c.req.valid("param").table);
      const { after, through } = c.req.valid("query");
      const page = await c.var.services.db
        .select({ position: sql<number>`rowid`, row: getTableColumns(table) })
        .from(table)
        .where(sql`rowid > ${after} and rowid <= ${through}`)
        .orderBy(sql`rowid`)
        .limit(ROWS_PER_CALL);
      return c.json({ rows: page.map(({ row }) => row), after: page.at(ROWS_PER_CALL - 1)?.position ?? null }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/backup/files",
      summary: "List the stored files; a backup needs those in a row's folder",
      middleware: [forAdministrator],
      request: { query: z.object({ cursor: z.string().optional() }) },
      responses: { 200: json(FilesPage, "A page of keys"), ...REFUSALS },
    }),
    async (c) => {
      const page = await c.var.services.objects.list(c.req.valid("query"));
      const [keys, sizes] = [page.objects.map(({ key }) => key), page.objects.map(({ size }) => size)];
      return c.json({ keys, sizes, cursor: page.truncated ? page.cursor : null }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/backup/bundle",
      summary: `Download stored files of up to ${BUNDLE.bytes / MB} MB together`,
      middleware: [forAdministrator, smallBody],
      request: { body: jsonBody(BundleKeys) },
      responses: { 200: { description: "The files", content: formBody(Bundle).content }, ...REFUSALS },
    }),
    async (c) => {
      const bundle = await readBundle(c.var.services.objects, c.req.valid("json").keys);
      return new Response(bundle, { headers: { "Content-Disposition": "attachment" } });
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/backup/files/{kind}/{folder}/{name}",
      summary: "Download a stored file",
      middleware: [forAdministrator],
      request: { params: FilePath },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { kind, folder, name } = c.req.valid("param");
      const object = await c.var.services.objects.get(`${kind}/${folder}/${name}`);
      if (!object) throw notFound("such file");
      return download(object.body, name);
    },
  );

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
  // The numbered rows of any other task would collide with the backup's, which would then be skipped as repeats.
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
      const content = (c.req.header("Content-Length") && c.req.raw.body) || (await c.req.raw.blob());
      await c.var.services.objects.restore(`${kind}/${folder}/${name}`, content);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/restore/{backup}/bundle",
      summary: `Restore stored files of up to ${BUNDLE.bytes / MB} MB together`,
      middleware: [forAdministrator, whileRestorable, limitBody(BUNDLE.bytes + FORM_OVERHEAD)],
      request: { params: RestorePath, query: Format, body: formBody(Bundle) },
      responses: DONE,
    }),
    async (c) => {
      const { objects } = c.var.services;
      const files = Object.entries(c.req.valid("form"));
      await Promise.all(files.map(([key, file]) => objects.restore(key, file)));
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
      await queueOverdueWork(services, Date.now());
      return c.body(null, 204);
    },
  );
