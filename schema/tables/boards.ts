import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { tasks } from "./tasks.ts";
import { editions, testSets } from "./test-sets.ts";

/** There is a board for each test set and condition, and one with no test set for each overall ranking. */
export const boards = sqliteTable(
  "boards",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    testSetId: text().references(() => testSets.id),
    condition: text().notNull(),
    /** This is the track that an overall board ranks. A test set's board repeats its test set's. */
    track: text(),
    /** An overall board that has a direction, such as `en-pl`, ranks that language pair's test sets alone. */
    direction: text(),
    position: integer().notNull(),
    /** Every change that the board should show raises this. */
    revision: integer().notNull().default(1),
    /** The revision that the snapshot shows. */
    builtRevision: integer().notNull().default(0),
    /**
     * This is the oldest revision that may be shown. It rises when a change must show at once, before the board is
     * rebuilt.
     */
    dueRevision: integer().notNull().default(0),
    /** The edition that the snapshot shows. */
    editionId: text().references(() => editions.id),
    /** The snapshot is in this folder. It is null until the first build. */
    folder: text(),
  },
  (table) => [uniqueIndex("boards_condition").on(table.taskId, table.testSetId, table.condition)],
);

/** The boards of a task, frozen so that a paper can cite them. */
export const publications = sqliteTable(
  "publications",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    number: integer().notNull(),
    label: text().notNull(),
    folder: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("publications_number").on(table.taskId, table.number)],
);

export type Board = typeof boards.$inferSelect;
export type Publication = typeof publications.$inferSelect;

export function isShowable(board: Board): board is Board & { folder: string } {
  return board.folder !== null && board.builtRevision >= board.dueRevision;
}
