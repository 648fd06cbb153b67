import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** One row for each recent write, by which a retry tells that it was made already. Backups leave them out. */
export const writeMarks = sqliteTable("write_marks", {
  id: text().primaryKey(),
  /** How many rows the write's last statement changed. */
  changes: integer().notNull(),
  madeAt: integer().notNull(),
});
