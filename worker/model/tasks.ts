import {
  and,
  desc,
  eq,
  getTableColumns,
  isNotNull,
  isNull,
  max,
  ne,
  type SQL,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import { type Task, type Team, tasks, teams } from "../../schema/tables/tasks.ts";
import { testSets } from "../../schema/tables/test-sets.ts";
import type { Database } from "../platform/database.ts";
import { notFound } from "../platform/errors.ts";

export interface LoadedTask extends Task {
  /** This is the latest deadline of any team that is not rejected. */
  lastExtension: number | null;
  /** It has test sets that are not for development, and each of them is released. */
  allReleased: boolean;
}

export function loadTasks(db: Database, where?: SQL): Promise<LoadedTask[]> {
  const lastExtension = db
    .select({ latest: max(teams.extension) })
    .from(teams)
    .where(and(eq(teams.taskId, tasks.id), ne(teams.status, "rejected")));
  const allReleased = db
    .select({ all: sql`coalesce(min(${testSets.releasedAt} is not null), 0)` })
    .from(testSets)
    .where(and(eq(testSets.taskId, tasks.id), eq(testSets.development, false)));
  return db
    .select({
      ...getTableColumns(tasks),
      lastExtension: sql<number | null>`(${lastExtension})`,
      allReleased: sql`(${allReleased})`.mapWith(Boolean),
    })
    .from(tasks)
    .where(and(isNull(tasks.restoring), where))
    .orderBy(desc(tasks.createdAt));
}

/** Makes a subquery, with which a read of what belongs to these tasks need not wait for their rows. */
export function taskIdsWhere(db: Database, where?: SQL): SQLWrapper {
  return db.select({ id: tasks.id }).from(tasks).where(where);
}

/** Gives the task as it will be once this team is saved. */
export async function withTeam(db: Database, task: LoadedTask, changed: Team): Promise<LoadedTask> {
  const others = await db
    .select({ status: teams.status, extension: teams.extension })
    .from(teams)
    .where(and(eq(teams.taskId, task.id), ne(teams.id, changed.id), isNotNull(teams.extension)));
  const extensions = [...others, changed].flatMap(({ status, extension }) =>
    status === "rejected" ? [] : (extension ?? []),
  );
  return { ...task, lastExtension: extensions.length > 0 ? Math.max(...extensions) : null };
}

export async function findTask(db: Database, slug: string): Promise<LoadedTask> {
  const [task] = await loadTasks(db, eq(tasks.slug, slug));
  if (!task) throw notFound(`task "${slug}"`);
  return task;
}

/** Gives the metric that ranks a track's boards. The implicit track, whose slug is null, has the task's. */
export function officialMetric(task: Task, track: string | null): string {
  return task.tracks.find(({ slug }) => slug === track)?.metric ?? task.metric ?? "coterm_flexible";
}
