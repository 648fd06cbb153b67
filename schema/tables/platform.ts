/** The tables for the Worker's own housekeeping. Backups leave them out. */

import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The forms that were sent lately, so that one that is sent again does not act again. */
export const formReplies = sqliteTable("form_replies", {
  key: text().primaryKey(),
  /** The reply is encrypted, since it may hold a new token. It is null while the form is being acted on. */
  reply: text(),
  expiresAt: integer().notNull(),
});

/**
 * These R2 folders may be unused. When one is due, the sweep deletes it if no row points to it. It deletes no others.
 */
export const looseFolders = sqliteTable("loose_folders", {
  folder: text().primaryKey(),
  dueAt: integer().notNull(),
});

/** Each recent write has a row here, by which a retry can tell that it was made already. */
export const writeMarks = sqliteTable("write_marks", {
  id: text().primaryKey(),
  /** How many rows the write's last statement changed. */
  changes: integer().notNull(),
  madeAt: integer().notNull(),
});
