import { z } from "@hono/zod-openapi";
import { REGISTRATIONS } from "../tables/tasks.ts";
import { MetricDescriptions } from "./external-metrics.ts";
import { BoardMetricId, Confirmed, Name, Slug, Time, Title } from "./fields.ts";
import { Deadline, Opening } from "./instant.ts";
import { TestSetView } from "./test-sets.ts";
import { TrackView } from "./tracks.ts";

const Count = z.int().min(0).max(1_000_000);

const Sentence = z
  .string()
  .trim()
  .max(300, "Use at most 300 characters.")
  .regex(/^[^\p{Cc}\p{Cs}\p{Zl}\p{Zp}]*$/u, "Use one line, with no control characters.");

const Rules = z
  .strictObject({
    slug: Slug.describe("Fixed once the task exists, since its URLs get cited."),
    title: Title,
    description: z.string().max(20_000),
    metric: BoardMetricId.nullable().describe("Ranks the boards, and may be external; coterm_flexible by default."),
    registration: z.enum(REGISTRATIONS).describe("By default a team waits for the organiser's approval."),
    opensAt: Opening.nullable(),
    closesAt: Deadline.nullable().describe(
      "Conditions that ended with the task move along, unless you give `conditions`.",
    ),
    conditions: z
      .array(
        z.strictObject({
          name: Name,
          opensAt: Opening.nullable().default(null),
          closesAt: Deadline.nullable().default(null),
        }),
      )
      .max(20)
      .describe("Conditions with dates of their own, within the task's. Replaces the list."),
    conditionDescriptions: z
      .array(z.strictObject({ name: Name, description: Sentence }))
      .max(100)
      .describe("A public sentence for each of these conditions. The others keep theirs, and an empty one is reset."),
    quota: Count.describe("Submissions per team, test set and condition; 10 by default."),
    dailyQuota: Count.min(1).nullable().describe("The same, in any 24 hours."),
    holdout: z
      .number()
      .min(0)
      .max(0.9)
      .nullable()
      .describe("A share; by default 0.3 in a task with a deadline, else 0."),
    pseudonyms: z.boolean().describe("Show teams and systems under pseudonyms until the close."),
    blind: z.boolean().describe("Show no scores until the close."),
  })
  .partial();

export const TaskChanges = Rules.extend({ confirmed: Confirmed }).openapi("TaskChanges");

export const NewTask = Rules.required({ slug: true, title: true }).openapi("NewTask");

export const TaskView = z
  .object({
    slug: z.string(),
    title: z.string(),
    description: z.string(),
    state: z.enum(["upcoming", "open", "closed"]),
    metric: z.string(),
    registration: z.enum(REGISTRATIONS),
    opensAt: Time.nullable(),
    closesAt: Time.nullable(),
    conditions: z.array(z.object({ name: z.string(), opensAt: Time.nullable(), closesAt: Time.nullable() })),
    conditionDescriptions: z
      .array(z.object({ name: z.string(), description: z.string() }))
      .describe("What each condition is, as plain text. noterm, proper, random and sample have a default."),
    quota: z.number(),
    dailyQuota: z.number().nullable(),
    holdout: z.number(),
    pseudonyms: z.boolean(),
    blind: z.boolean(),
    testSets: z.array(TestSetView),
    tracks: z.array(TrackView).describe("A task that declares none has one, whose slug is null."),
    externalMetrics: MetricDescriptions,
  })
  .openapi("Task");

export const LogEntryView = z
  .object({
    id: z.number(),
    at: Time,
    actor: z.string(),
    action: z.string(),
    details: z.record(z.string(), z.unknown()),
  })
  .openapi("LogEntry");

export type TaskChanges = z.infer<typeof TaskChanges>;
export type TaskView = z.infer<typeof TaskView>;
