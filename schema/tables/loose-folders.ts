import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** R2 folders that no row may point to. The sweep looks at each once it is due, and deletes nothing else. */
export const looseFolders = sqliteTable("loose_folders", {
  folder: text().primaryKey(),
  dueAt: integer().notNull(),
});
