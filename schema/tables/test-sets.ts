import { integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Langs } from "../../core/base/test-set.ts";
import type { SourceFormat } from "../../core/formats/source-export.ts";
import { langsFrom } from "../../core/language/codes.ts";
import type { ScoringSettings } from "../../core/metrics/metric.ts";
import type { Scoped, Summary } from "./summary.ts";
import { tasks } from "./tasks.ts";

export const testSets = sqliteTable(
  "test_sets",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    slug: text().notNull(),
    title: text().notNull(),
    /** A language is stored with its region or script, as in `pt-BR`, so read the two with `langsOf`. */
    sourceLang: text().notNull(),
    targetLang: text().notNull(),
    /** Teams get the source in this format, unless they ask for another. */
    sourceFormat: text().$type<SourceFormat>().notNull(),
    development: integer({ mode: "boolean" }).notNull(),
    /** Whether the test set counts towards the overall ranking. A development set never does. */
    overall: integer({ mode: "boolean" }).notNull(),
    /** This is the slug of one of the task's `tracks`, or null for the implicit track. */
    track: text(),
    segments: integer().notNull(),
    documents: integer().notNull(),
    /** This folder holds the source and the hand-outs, which every version shares. */
    folder: text().notNull(),
    /** The seed is secret, since it decides which segments are held out. */
    holdoutSeed: text().notNull(),
    releasedAt: integer(),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("test_sets_slug").on(table.taskId, table.slug)],
);

/** References, annotations and scoring settings. A version never changes. */
export const versions = sqliteTable(
  "versions",
  {
    id: text().primaryKey(),
    testSetId: text()
      .notNull()
      .references(() => testSets.id),
    number: integer().notNull(),
    /** This is a hash of the segments and settings, by which an import that changes nothing is recognised. */
    hash: text().notNull(),
    /** Versions with the same hash of their references share the values of external metrics. */
    referencesHash: text().notNull(),
    settings: text({ mode: "json" }).$type<ScoringSettings>().notNull(),
    folder: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("versions_number").on(table.testSetId, table.number)],
);

/**
 * Everything that decides a score: a version, the metrics' code and the holdout. Scores are comparable
 * within one edition only. New work is scored against a test set's highest-numbered edition.
 */
export const editions = sqliteTable(
  "editions",
  {
    id: text().primaryKey(),
    testSetId: text()
      .notNull()
      .references(() => testSets.id),
    number: integer().notNull(),
    versionId: text()
      .notNull()
      .references(() => versions.id),
    engine: text().notNull(),
    holdout: real().notNull(),
    /** The organiser's reason for re-scoring a closed test set. */
    label: text(),
    signatures: text({ mode: "json" }).$type<Record<string, string>>().notNull(),
    absent: text({ mode: "json" }).$type<Record<string, string>>().notNull(),
    referenceScores: text({ mode: "json" }).$type<Scoped<Summary["scores"]>>().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("editions_number").on(table.testSetId, table.number)],
);

export type TestSetRow = typeof testSets.$inferSelect;
export type Version = typeof versions.$inferSelect;
export type Edition = typeof editions.$inferSelect;

/** Gives the languages of a test set or a term bank. */
export function langsOf(set: Pick<TestSetRow, "sourceLang" | "targetLang">): Langs {
  return langsFrom(set.sourceLang, set.targetLang);
}
