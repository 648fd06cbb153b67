import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Candidate, CandidateVerdict } from "../../core/term-banks/bank.ts";
import { tasks } from "./tasks.ts";

export const termBanks = sqliteTable(
  "term_banks",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    slug: text().notNull(),
    sourceLang: text().notNull(),
    targetLang: text().notNull(),
    /** The seed decides the random order of the bank's candidates. */
    seed: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("term_banks_slug").on(table.taskId, table.slug)],
);

/** A row holds a pair as it was extracted, and what the organiser decided. An upload never touches the decision. */
export const candidates = sqliteTable(
  "candidates",
  {
    // An id is never used twice, so that a backup cannot take a newer bank's rows for those of a deleted one.
    id: integer().primaryKey({ autoIncrement: true }),
    bankId: text()
      .notNull()
      .references(() => termBanks.id),
    source: text().notNull(),
    target: text().notNull(),
    frequency: integer().notNull(),
    q: real().notNull(),
    dice: real().notNull(),
    /** This is a hash of the pair and the seed. The random order runs from the highest down. */
    draw: integer().notNull(),
    sourceForms: text({ mode: "json" }).$type<string[]>().notNull(),
    targetForms: text({ mode: "json" }).$type<string[]>().notNull(),
    examples: text({ mode: "json" }).$type<Candidate["examples"]>().notNull(),
    verdict: text().$type<CandidateVerdict>(),
    editedSource: text(),
    editedTarget: text(),
    synonymOf: text(),
    preferredAt: integer(),
  },
  (table) => [
    uniqueIndex("candidates_pair").on(table.bankId, table.source, table.target),
    index("candidates_q").on(table.bankId, table.q),
    index("candidates_draw").on(table.bankId, table.draw),
    index("candidates_verdict").on(table.bankId, table.verdict, table.draw),
  ],
);

export type TermBank = typeof termBanks.$inferSelect;
export type CandidateRow = typeof candidates.$inferSelect;
