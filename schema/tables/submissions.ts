import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Warning } from "../../core/base/refusal.ts";
import type { Flag } from "../../core/flags/flags.ts";
import { boards } from "./boards.ts";
import type { Scoped, Summary } from "./summary.ts";
import { systems } from "./tasks.ts";
import { editions } from "./test-sets.ts";

export const submissions = sqliteTable(
  "submissions",
  {
    id: text().primaryKey(),
    boardId: text()
      .notNull()
      .references(() => boards.id),
    systemId: text()
      .notNull()
      .references(() => systems.id),
    sha256: text().notNull(),
    /** The same bytes can read as another text, in another encoding. This numbers a system's readings of one file. */
    reading: integer().notNull().default(0),
    fileName: text().notNull(),
    /** This folder holds the file as it was sent, and its segments as they were read. */
    folder: text().notNull(),
    warnings: text({ mode: "json" }).$type<Warning[]>().notNull(),
    arrivedAt: integer().notNull(),
    /** When it arrived, or was last reinstated. A board shows each system's latest. */
    selectedAt: integer().notNull(),
    /**
     * This says that the upload came after the team's deadline or after the release. It is null for one that was on
     * time.
     */
    arrivedAfter: text({ enum: ["deadline", "release"] }),
    /** This is set in the same batch that first puts the submission on its board. */
    scoredAt: integer(),
    withdrawnAt: integer(),
    hiddenReason: text(),
    /** These two hold the flags that the organiser has cleared. Read and write them through worker/model/flags.ts. */
    stuffingCleared: integer({ mode: "boolean" }).notNull().default(false),
    othersCleared: text({ mode: "json" }).$type<Flag[]>().notNull().default([]),
    /**
     * This tells which outputs are alike. A file that release 0.1 stored has none until an organiser lists the alike
     * ones.
     */
    fingerprint: text(),
  },
  (table) => [
    uniqueIndex("submissions_file").on(table.systemId, table.boardId, table.sha256, table.reading),
    index("submissions_board").on(table.boardId),
  ],
);

/** The scoring of one submission against one edition, and then its result. */
export const jobs = sqliteTable(
  "jobs",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    submissionId: text()
      .notNull()
      .references(() => submissions.id),
    editionId: text()
      .notNull()
      .references(() => editions.id),
    status: text({ enum: ["queued", "running", "done", "failed"] })
      .notNull()
      .default("queued"),
    attempts: integer().notNull().default(0),
    /** At this time the sweep queues the job again, unless it has ended. */
    dueAt: integer().notNull(),
    error: text(),
    /** This folder holds the measurement and the resamples. */
    folder: text(),
    summary: text({ mode: "json" }).$type<Scoped<Summary>>(),
  },
  (table) => [
    uniqueIndex("jobs_submission").on(table.submissionId, table.editionId),
    index("jobs_due").on(table.status, table.dueAt),
  ],
);

export type Submission = typeof submissions.$inferSelect;
export type Job = typeof jobs.$inferSelect;
