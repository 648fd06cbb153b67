import { z } from "@hono/zod-openapi";
import { WEIGHTINGS } from "../tables/tasks.ts";
import { BoardMetricId, blankable, Confirmed, Slug, TaskPath, Title } from "./fields.ts";

export const Weighting = z.enum(WEIGHTINGS).describe("What weighs the same in the track's overall scores.");

export const TrackPath = TaskPath.extend({ track: z.string() });

export const TrackChoice = z.object({
  track: blankable(z.string()).describe("A track's slug; the first one by default."),
  direction: blankable(z.string()).describe("Such as en-pl, to take that language pair's test sets alone."),
});

const Settings = z
  .strictObject({
    title: Title,
    metric: BoardMetricId.nullable().describe("Ranks the track's boards, and may be external; the task's by default."),
    weighting: Weighting,
  })
  .partial();

export const NewTrack = Settings.extend({ slug: Slug.describe("Fixed once the track exists.") }).openapi("NewTrack");

export const TrackChanges = Settings.extend({ confirmed: Confirmed }).openapi("TrackChanges");

export const TrackView = z
  .object({
    slug: z.string().nullable().describe("Null for the implicit track, of the test sets that are in no other."),
    title: z.string(),
    metric: z.string().describe("Its official metric."),
    ownMetric: z.string().nullable().describe("Null where it follows the task's."),
    weighting: Weighting,
    testSets: z.array(z.string()).describe("Those that count towards its overall rankings."),
    conditions: z.array(z.string()),
    directions: z.array(z.string()),
  })
  .openapi("Track");

export type TrackChoice = z.infer<typeof TrackChoice>;
export type TrackView = z.infer<typeof TrackView>;
