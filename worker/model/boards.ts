import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { type Board, boards } from "../../schema/tables/boards.ts";
import type { Database, Statement } from "../platform/database.ts";
import { ApiError } from "../platform/errors.ts";
import type { LoadedTask } from "./tasks.ts";
import { conditionsOf, type LoadedTestSet } from "./test-sets.ts";

/** Marks boards as needing a new snapshot. Put it in the same batch as the change that they should show. */
export function raiseRevisions(db: Database, which: SQL | undefined): Statement {
  return db
    .update(boards)
    .set({ revision: sql`${boards.revision} + 1` })
    .where(which);
}

/** Finds the board of a condition, which need not be named where there is only one. */
export function boardOf(choices: Board[], condition: string | undefined): Board {
  const found = condition === undefined ? choices : choices.filter((board) => board.condition === condition);
  if (found.length === 1) return found[0];
  const names = choices.map((board) => board.condition).join(", ");
  throw condition === undefined
    ? new ApiError(422, "condition_needed", `Name the condition: one of ${names}.`)
    : new ApiError(422, "unknown_condition", `There is no condition "${condition}" here. Choose from ${names}.`);
}

export function overallBoardsOf(db: Database, task: LoadedTask): Promise<Board[]> {
  return db
    .select()
    .from(boards)
    .where(and(eq(boards.taskId, task.id), isNull(boards.testSetId)))
    .orderBy(boards.position, boards.condition);
}

/** Gives the test sets that an overall board draws on. */
export function setsBehind(overall: Board, sets: LoadedTestSet[]): LoadedTestSet[] {
  return sets.filter((set) => set.overall && conditionsOf(set).includes(overall.condition));
}
