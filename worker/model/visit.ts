/**
 * A visit is one call of the API, or a GET of a page with all the calls that it makes. Its caller, task, test sets and
 * submissions are looked up only once. That saves calls to D1, and lets a page see one state of the task.
 *
 * These functions give what the visit saw first, and nobody may change those values. After a write, load the rows anew.
 */

import { and, eq, inArray } from "drizzle-orm";
import { boards } from "../../schema/tables/boards.ts";
import { submissions } from "../../schema/tables/submissions.ts";
import { tasks } from "../../schema/tables/tasks.ts";
import { testSets, versions } from "../../schema/tables/test-sets.ts";
import type { Database } from "../platform/database.ts";
import type { Services } from "./services.ts";
import { findSubmission } from "./submissions.ts";
import { loadTasks, taskIdsWhere } from "./tasks.ts";
import { loadTestSets } from "./test-sets.ts";

/** Makes a look-up remember its answers for one visit. They are kept by the `Database`, of which each visit has its own. */
export function oncePerVisit<Keys extends (string | number | undefined)[], Value>(
  lookUp: (services: Services, ...keys: Keys) => Promise<Value>,
): (services: Services, ...keys: Keys) => Promise<Value> {
  const byVisit = new WeakMap<Database, Map<string, Promise<Value>>>();
  return (services, ...keys) => {
    const key = JSON.stringify(keys);
    const found = byVisit.get(services.db) ?? new Map<string, Promise<Value>>();
    const value = found.get(key) ?? lookUp(services, ...keys);
    byVisit.set(services.db, found.set(key, value));
    return value;
  };
}

export const taskInVisit = oncePerVisit(async ({ db }, slug: string) =>
  (await loadTasks(db, eq(tasks.slug, slug))).at(0),
);

/** Gives the test sets of a task, or only one of them. It goes by slugs, so it need not wait for the task's row. */
export const testSetsInVisit = oncePerVisit(({ db }, task: string, only?: string) => {
  const inTask = inArray(testSets.taskId, taskIdsWhere(db, eq(tasks.slug, task)));
  return loadTestSets(db, and(inTask, only === undefined ? undefined : eq(testSets.slug, only)));
});

export const versionInVisit = oncePerVisit(async ({ db }, testSetId: string, number: number) => {
  const [version] = await db
    .select()
    .from(versions)
    .where(and(eq(versions.testSetId, testSetId), eq(versions.number, number)));
  return version;
});

/** Gives a submission with its task, whoever may see them. */
export const submissionInVisit = oncePerVisit(async ({ db }, id: string) => {
  const taskId = db
    .select({ id: boards.taskId })
    .from(submissions)
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(eq(submissions.id, id));
  const [found, [task]] = await Promise.all([findSubmission(db, id), loadTasks(db, inArray(tasks.id, taskId))]);
  return found && task && { ...found, task };
});
