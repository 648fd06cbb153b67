/**
 * A backup can be taken while uploads come in. One batch reads the small tables whole, and how far the large
 * ones go, so nothing in a backup refers to a row that it lacks. Files never change, so they can be read afterwards.
 */
import { createRoute, z } from "@hono/zod-openapi";
import { getTableColumns, getTableName, isNotNull, sql } from "drizzle-orm";
import {
  BACKUP_FORMAT,
  BackupStart,
  FilePath,
  FilesPage,
  ROWS_PER_CALL,
  RowsPage,
  RowsQuery,
} from "../../../schema/api/backup.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { download } from "../../platform/http/files.ts";
import { ApiError, notFound } from "../../platform/http/problems.ts";
import { FILE, json, REFUSALS, router } from "../../platform/http/router.ts";
import type { Database } from "../../platform/storage/database.ts";
import { newId } from "../../platform/storage/ids.ts";
import { forAdministrator } from "../access/policy.ts";
import { LARGE_TABLES, TABLES, tableNamed } from "./tables.ts";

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
      return c.json({ keys: page.objects.map(({ key }) => key), cursor: page.truncated ? page.cursor : null }, 200);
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
