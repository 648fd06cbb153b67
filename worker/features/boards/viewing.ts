import { and, eq, isNull } from "drizzle-orm";
import type { BoardQuery } from "../../../schema/api/boards.ts";
import { type Board, boards } from "../../../schema/tables/boards.ts";
import type { Services } from "../../platform/services.ts";
import type { Database } from "../../platform/storage/database.ts";
import type { Sight } from "../access/policy.ts";
import type { LoadedTask } from "../tasks/lookup.ts";
import { officialMetric } from "../tasks/view.ts";
import { conditionsOf, type LoadedTestSet } from "../test-sets/lookup.ts";
import { folderOf } from "./refresh.ts";
import { loadSnapshot, type Snapshot } from "./snapshot.ts";

export interface Viewing {
  snapshot: Snapshot;
  sight: Sight;
  condition: string;
  /** The task's choice, which a board may lack. */
  taskMetric: string;
  systems: BoardQuery["systems"];
}

export function overallBoardsOf(db: Database, task: LoadedTask): Promise<Board[]> {
  return db
    .select()
    .from(boards)
    .where(and(eq(boards.taskId, task.id), isNull(boards.testSetId)))
    .orderBy(boards.position, boards.condition);
}

/** The test sets that an overall board draws on. */
export function setsBehind(overall: Board, sets: LoadedTestSet[]): LoadedTestSet[] {
  return sets.filter((set) => set.overall && conditionsOf(set).includes(overall.condition));
}

export async function openViewing(
  services: Services,
  task: LoadedTask,
  board: Board,
  sight: Sight,
  systems: BoardQuery["systems"],
): Promise<Viewing> {
  const snapshot = await loadSnapshot(services, await folderOf(services, board));
  return { snapshot, sight, condition: board.condition, taskMetric: officialMetric(task), systems };
}
