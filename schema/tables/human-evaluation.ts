import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Question } from "../../core/human-evaluation/answers.ts";
import { type Judgement, PROTOCOLS, SAMPLINGS } from "../../core/human-evaluation/sample.ts";
import { tasks } from "./tasks.ts";
import { editions, testSets } from "./test-sets.ts";

export const campaigns = sqliteTable(
  "campaigns",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    testSetId: text()
      .notNull()
      .references(() => testSets.id),
    /** The board's edition when the campaign started. The results take the metrics' scores from this edition's jobs. */
    editionId: text()
      .notNull()
      .references(() => editions.id),
    condition: text().notNull(),
    title: text().notNull(),
    protocol: text({ enum: PROTOCOLS }).notNull(),
    sampling: text({ enum: SAMPLINGS }).notNull(),
    /** The seed decides the sample, who rates what, and each rater's order and sides. */
    seed: text().notNull(),
    ratersPerItem: integer().notNull(),
    /** The folder in R2 that holds the sample. */
    folder: text().notNull(),
    createdAt: integer().notNull(),
    closedAt: integer(),
    /** The questions whose scores the organiser has put on the board. It is null in a campaign of version 0.1. */
    shown: text({ mode: "json" }).$type<Question[]>(),
  },
  (table) => [index("campaigns_task").on(table.taskId)],
);

export const raters = sqliteTable(
  "raters",
  {
    id: text().primaryKey(),
    campaignId: text()
      .notNull()
      .references(() => campaigns.id),
    /** The rater's number in the campaign, from 0. The sample's items name their raters by it. */
    position: integer().notNull(),
    /** The name is unique in the campaign. */
    name: text().notNull(),
    /** The hash of the token in the rater's link. It is null once the link is revoked. */
    tokenHash: text().unique(),
    expiresAt: integer().notNull(),
  },
  (table) => [uniqueIndex("raters_position").on(table.campaignId, table.position)],
);

/** A correction replaces the rater's earlier judgement of that item. */
export const judgements = sqliteTable(
  "judgements",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    raterId: text()
      .notNull()
      .references(() => raters.id),
    /** The id of an item in the campaign's sample. */
    item: integer().notNull(),
    value: text({ mode: "json" }).$type<Judgement>().notNull(),
    /** When the rater gave it, which on a device that was offline is before it arrived. */
    savedAt: integer().notNull(),
  },
  (table) => [uniqueIndex("judgements_item").on(table.raterId, table.item)],
);

export type Campaign = typeof campaigns.$inferSelect;
export type Rater = typeof raters.$inferSelect;
