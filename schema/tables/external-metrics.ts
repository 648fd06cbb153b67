import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { submissions } from "./submissions.ts";
import type { Estimate, Scoped } from "./summary.ts";
import { tasks } from "./tasks.ts";
import { testSets } from "./test-sets.ts";

/** A scope whose counts add up to 0 has no estimate. */
export interface KeptEstimates extends Partial<Scoped<Estimate>> {
  /** This names the resamples in the job's folder. Older rows lack it, and use the file `resamples-HOLDOUT`. */
  file?: string;
  /** Where the values are ratios, these are the totals of their counts. */
  counts?: Scoped<number>;
}

export const METRIC_KINDS = ["generic", "term"] as const;

/** An organiser's declaration and its token have these columns, whether it is for a task or for one test set. */
const declared = () => ({
  /** The metric's id in the API. It means one metric throughout a task. */
  slug: text().notNull(),
  name: text().notNull(),
  kind: text({ enum: METRIC_KINDS }).notNull(),
  higherIsBetter: integer({ mode: "boolean" }).notNull(),
  signature: text().notNull(),
  /** The hash and the expiry are both null once the token is revoked. */
  tokenHash: text().unique(),
  tokenExpiresAt: integer(),
  createdAt: integer().notNull(),
});

/** An external metric that is declared once for a task. Each test set that it covers has a row in `externalMetrics`. */
export const taskMetrics = sqliteTable(
  "task_metrics",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    /** The metric covers only the test sets of this track. Where this is null, it covers the whole task. */
    track: text(),
    /** If this is set, the metric covers a test set only once that has references. */
    needsReferences: integer({ mode: "boolean" }).notNull(),
    ...declared(),
  },
  (table) => [uniqueIndex("task_metrics_slug").on(table.taskId, table.slug)],
);

/** A metric that an external scorer computes for one test set. */
export const externalMetrics = sqliteTable(
  "external_metrics",
  {
    id: text().primaryKey(),
    testSetId: text()
      .notNull()
      .references(() => testSets.id),
    ...declared(),
    /** The row was copied from this declaration, which has the token. It is null for a test set's own metric. */
    taskMetricId: text().references(() => taskMetrics.id),
    /** If this is set, new annotations are scored again. Format 1 sent scorers no terms, so its metrics lack it. */
    readsTerms: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [uniqueIndex("external_metrics_slug").on(table.testSetId, table.slug)],
);

/** The scoring of one submission by one external metric against one state of its test set, and then its result. */
export const externalJobs = sqliteTable(
  "external_jobs",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    metricId: text()
      .notNull()
      .references(() => externalMetrics.id),
    submissionId: text()
      .notNull()
      .references(() => submissions.id),
    /** This is the version's `referencesHash`, or its `hash` if the metric reads the terms. */
    referencesHash: text().notNull(),
    /** How many leases the job has had. */
    attempts: integer().notNull(),
    /**
     * The latest lease, or null if it was given back. It stays when the job is done, so that a repeat is recognised.
     */
    lease: text(),
    leasedUntil: integer().notNull(),
    /** The folder in R2 with each segment's value and the resamples. It is null until the job is done. */
    folder: text(),
    /** The score and its interval depend on the holdout, so they are keyed by the share that is held out. */
    estimates: text({ mode: "json" }).$type<Partial<Record<string, KeptEstimates>>>().notNull().default({}),
  },
  (table) => [
    uniqueIndex("external_jobs_submission").on(table.metricId, table.referencesHash, table.submissionId),
    index("external_jobs_lease").on(table.lease),
  ],
);

export type TaskMetric = typeof taskMetrics.$inferSelect;
export type ExternalMetric = typeof externalMetrics.$inferSelect;
export type ExternalJob = typeof externalJobs.$inferSelect;
