import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { boards } from "./boards.ts";

/** A file that a condition of a test set hands out with its source, such as sample translations. */
export const handoutFiles = sqliteTable(
  "handout_files",
  {
    /** A board has one test set and one condition, so its id gives both. */
    boardId: text()
      .notNull()
      .references(() => boards.id),
    name: text().notNull(),
    bytes: integer().notNull(),
    sha256: text().notNull(),
    /** A file that is replaced gets a new folder. */
    folder: text().notNull(),
    uploadedAt: integer().notNull(),
  },
  (table) => [uniqueIndex("handout_files_name").on(table.boardId, table.name)],
);

export type HandoutFile = typeof handoutFiles.$inferSelect;
