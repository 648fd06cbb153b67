import { and, eq, type SQL } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { type Board, boards } from "../../../schema/tables/boards.ts";
import type { Task } from "../../../schema/tables/tasks.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import { ApiError, notFound } from "../../platform/http/problems.ts";
import type { ApiEnv } from "../../platform/http/router.ts";
import type { Database } from "../../platform/storage/database.ts";

export interface LoadedTestSet extends TestSetRow {
  /** One for each condition, in order. */
  boards: Board[];
}

export async function loadTestSets(db: Database, where?: SQL): Promise<LoadedTestSet[]> {
  const rows = await db
    .select({ set: testSets, board: boards })
    .from(testSets)
    .innerJoin(boards, and(eq(boards.taskId, testSets.taskId), eq(boards.testSetId, testSets.id)))
    .where(where)
    .orderBy(testSets.slug, boards.position);
  const groups = Map.groupBy(rows, ({ set }) => set.id).values();
  return Array.from(groups, (group) => ({ ...group[0].set, boards: group.map(({ board }) => board) }));
}

export function testSetsOf(db: Database, task: Task): Promise<LoadedTestSet[]> {
  return loadTestSets(db, eq(testSets.taskId, task.id));
}

export async function findTestSet(db: Database, task: Task, slug: string): Promise<LoadedTestSet | undefined> {
  return (await loadTestSets(db, and(eq(testSets.taskId, task.id), eq(testSets.slug, slug)))).at(0);
}

export async function requireTestSet(db: Database, task: Task, slug: string): Promise<LoadedTestSet> {
  const set = await findTestSet(db, task, slug);
  if (!set) throw notFound(`test set "${slug}" in the task "${task.slug}"`);
  return set;
}

export const inTestSet: MiddlewareHandler<ApiEnv, "/:set"> = async (c, next) => {
  c.set("set", await requireTestSet(c.var.services.db, c.var.task, c.req.param("set")));
  await next();
};

export function conditionsOf(set: LoadedTestSet): string[] {
  return set.boards.map(({ condition }) => condition);
}

/** The board of a condition, which need not be named where there is only one. */
export function boardOf(choices: Board[], condition: string | undefined): Board {
  const found = condition === undefined ? choices : choices.filter((board) => board.condition === condition);
  if (found.length === 1) return found[0];
  const names = choices.map((board) => board.condition).join(", ");
  throw condition === undefined
    ? new ApiError(422, "condition_needed", `Name the condition: one of ${names}.`)
    : new ApiError(422, "unknown_condition", `There is no condition "${condition}" here. Choose from ${names}.`);
}
