import { and, desc, eq, getTableColumns, isNull, max, type SQL, sql } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { type Task, tasks, teams } from "../../schema/tables/tasks.ts";
import { notFound } from "../http/problems.ts";
import type { ApiEnv } from "../http/router.ts";
import type { Database } from "../storage/database.ts";

export interface LoadedTask extends Task {
  /** The latest deadline that any team was given. */
  lastExtension: number | null;
}

export function loadTasks(db: Database, where?: SQL): Promise<LoadedTask[]> {
  const lastExtension = db
    .select({ latest: max(teams.extension) })
    .from(teams)
    .where(eq(teams.taskId, tasks.id));
  return db
    .select({ ...getTableColumns(tasks), lastExtension: sql<number | null>`(${lastExtension})` })
    .from(tasks)
    .where(and(isNull(tasks.restoring), where))
    .orderBy(desc(tasks.createdAt));
}

export async function findTask(db: Database, slug: string): Promise<LoadedTask> {
  const [task] = await loadTasks(db, eq(tasks.slug, slug));
  if (!task) throw notFound(`task "${slug}"`);
  return task;
}

export const inTask: MiddlewareHandler<ApiEnv, "/:task"> = async (c, next) => {
  c.set("task", await findTask(c.var.services.db, c.req.param("task")));
  await next();
};
