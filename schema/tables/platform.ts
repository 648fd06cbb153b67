import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The forms that were sent lately, so that one that is sent again does not act again. Backups leave them out. */
export const formReplies = sqliteTable("form_replies", {
  key: text().primaryKey(),
  /** Encrypted, since it may hold a new token. Null while the form is being acted on. */
  reply: text(),
  expiresAt: integer().notNull(),
});

/** R2 folders that no row may point to. The sweep looks at each once it is due, and deletes nothing else. */
export const looseFolders = sqliteTable("loose_folders", {
  folder: text().primaryKey(),
  dueAt: integer().notNull(),
});

/** One row for each recent write, by which a retry tells that it was made already. Backups leave them out. */
export const writeMarks = sqliteTable("write_marks", {
  id: text().primaryKey(),
  /** How many rows the write's last statement changed. */
  changes: integer().notNull(),
  madeAt: integer().notNull(),
});
