import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

// Instants are milliseconds since the epoch. No table cascades or has triggers, because D1 ignores
// `PRAGMA foreign_keys=OFF` and a table rebuild would then delete the children.

export const REGISTRATIONS = ["approval", "open", "invitation"] as const;
export const TEAM_STATUSES = ["pending", "approved", "rejected"] as const;

export const WEIGHTINGS = ["test_sets", "directions"] as const;

export type Weighting = (typeof WEIGHTINGS)[number];

export interface DeclaredTrack {
  slug: string;
  title: string;
  /** This metric ranks the track's boards. Where it is null, the task's does. */
  metric: string | null;
  weighting: Weighting;
}

export interface ConditionDates {
  name: string;
  opensAt: number | null;
  closesAt: number | null;
}

/** A sentence that says what a condition is. */
export interface ConditionDescription {
  name: string;
  description: string;
}

/** The system that a team had marked as primary, if any, up to the time when it marked another. */
export interface FormerPrimary {
  system: string | null;
  until: number;
}

/** These are a team's choices of a primary system, for one track or for the whole task. */
export interface Marks {
  primarySystem: string | null;
  formerPrimaries: FormerPrimary[];
}

export const tasks = sqliteTable("tasks", {
  id: text().primaryKey(),
  slug: text().notNull().unique(),
  title: text().notNull(),
  description: text().notNull().default(""),
  /** The metric that ranks the boards; null for the default. */
  metric: text(),
  registration: text({ enum: REGISTRATIONS }).notNull().default("approval"),
  opensAt: integer(),
  closesAt: integer(),
  conditions: text({ mode: "json" }).$type<ConditionDates[]>().notNull().default([]),
  /** The organiser's own sentences. A condition that is not listed has its default, if there is one. */
  conditionDescriptions: text({ mode: "json" }).$type<ConditionDescription[]>().notNull().default([]),
  tracks: text({ mode: "json" }).$type<DeclaredTrack[]>().notNull().default([]),
  quota: integer().notNull().default(10),
  dailyQuota: integer(),
  /** The share of each test set that is held out; null for the default, which depends on the deadline. */
  holdout: real(),
  pseudonyms: integer({ mode: "boolean" }).notNull().default(false),
  blind: integer({ mode: "boolean" }).notNull().default(false),
  /** The backup that this task is being restored from. Until that is done, the task does not exist for anyone. */
  restoring: text(),
  createdAt: integer().notNull(),
});

export const teams = sqliteTable(
  "teams",
  {
    id: text().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    name: text().notNull(),
    /** The name folded, so that no team can pass for another by letter case. */
    nameKey: text().notNull(),
    contact: text().notNull().default(""),
    status: text({ enum: TEAM_STATUSES }).notNull(),
    baseline: integer({ mode: "boolean" }).notNull().default(false),
    /** This team's own deadline. */
    extension: integer(),
    extraQuota: integer().notNull().default(0),
    primarySystem: text(),
    /**
     * The earlier primary systems, oldest first. A condition that has closed keeps the one that was marked at its
     * deadline.
     */
    formerPrimaries: text({ mode: "json" }).$type<FormerPrimary[]>().notNull().default([]),
    /** In these tracks, the team has made a choice that takes the place of the two fields above. */
    trackMarks: text({ mode: "json" }).$type<(Marks & { track: string })[]>().notNull().default([]),
    createdAt: integer().notNull(),
  },
  (table) => [uniqueIndex("teams_name").on(table.taskId, table.nameKey)],
);

export const systems = sqliteTable(
  "systems",
  {
    id: text().primaryKey(),
    teamId: text()
      .notNull()
      .references(() => teams.id),
    name: text().notNull(),
    description: text().notNull().default(""),
  },
  (table) => [uniqueIndex("systems_name").on(table.teamId, table.name)],
);

/** A named organiser, whose tokens reach one task. */
export const organisers = sqliteTable("organisers", {
  id: text().primaryKey(),
  taskId: text()
    .notNull()
    .references(() => tasks.id),
  name: text().notNull(),
  createdAt: integer().notNull(),
});

/** A token belongs to a team or to a named organiser. Revoking one deletes its row. */
export const tokens = sqliteTable(
  "tokens",
  {
    hash: text().primaryKey(),
    teamId: text().references(() => teams.id),
    organiserId: text().references(() => organisers.id),
    createdAt: integer().notNull(),
  },
  (table) => [index("tokens_team").on(table.teamId)],
);

export const logEntries = sqliteTable(
  "log_entries",
  {
    id: integer().primaryKey(),
    taskId: text()
      .notNull()
      .references(() => tasks.id),
    at: integer().notNull(),
    actor: text().notNull(),
    action: text().notNull(),
    details: text({ mode: "json" }).$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index("log_entries_task").on(table.taskId)],
);

export type Task = typeof tasks.$inferSelect;
export type Team = typeof teams.$inferSelect;
export type System = typeof systems.$inferSelect;
export type Organiser = typeof organisers.$inferSelect;
