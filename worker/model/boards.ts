import { type SQL, sql } from "drizzle-orm";
import { type Board, boards } from "../../schema/tables/boards.ts";
import type { Database, Statement } from "../platform/database.ts";
import { ApiError } from "../platform/errors.ts";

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
