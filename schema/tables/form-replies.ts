import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The forms that were sent lately, so that one that is sent again does not act again. Backups leave them out. */
export const formReplies = sqliteTable("form_replies", {
  key: text().primaryKey(),
  /** Encrypted, since it may hold a new token. Null while the form is being acted on. */
  reply: text(),
  expiresAt: integer().notNull(),
});
