import { z } from "@hono/zod-openapi";
import { MetricDescriptions, Pending } from "./external-metrics.ts";
import { BoardMetricId, ByMetric, blankable, Intervals, Scores, Time, Warning } from "./fields.ts";
import { TrackChoice, Weighting } from "./tracks.ts";

export const BoardChoice = z.object({
  condition: blankable(z.string()).describe("The first one by default."),
  systems: blankable(z.enum(["all", "primary"])).describe("`primary` gives the official ranking."),
  scope: blankable(z.enum(["live", "final"])).describe("`final` is the organiser's alone until the close."),
});

export const BoardQuery = BoardChoice.extend({
  metric: blankable(BoardMetricId).describe("The official one by default."),
});

export const OverallQuery = BoardQuery.extend(TrackChoice.shape);

export const VersionQuery = z.object({
  version: blankable(z.coerce.number<string>().int().min(1)).describe("Of the test set, to read earlier scores."),
});

export const LeaderboardQuery = BoardQuery.extend(VersionQuery.shape);

export const VersionList = z
  .object({
    versions: z
      .array(z.object({ version: z.number(), createdAt: Time, label: z.string().nullable() }))
      .describe("Those whose scores the caller may read, oldest first. The board shows the last."),
  })
  .openapi("VersionList");

export const Entry = z
  .object({
    submission: z.string().describe("On an overall ranking, the system's latest."),
    team: z.string(),
    system: z.string(),
    description: z.string(),
    primary: z.boolean(),
    baseline: z.boolean(),
    own: z.boolean().describe("It belongs to the caller's team."),
    arrivedAt: Time.nullable().describe("Null under a pseudonym."),
    rank: z.number().nullable().describe("Null while it is flagged, late or blind, or has no value."),
    rankRange: z.tuple([z.number(), z.number()]).nullable().describe("Null with no rank, and on an earlier version."),
    scores: Scores,
    intervals: Intervals,
    pending: Pending,
    warnings: z.array(Warning),
  })
  .openapi("Entry");

/** What the scores of one test set were computed from. */
export const EditionView = z
  .object({
    testSet: z.string(),
    version: z.number(),
    holdout: z.number(),
    label: z.string().nullable().describe("Why it was re-scored after the close."),
    signatures: ByMetric,
  })
  .openapi("Basis");

const Ranking = z.object({
  condition: z.string(),
  metric: z.string(),
  officialMetric: z.string(),
  metrics: z.array(z.string()).describe("Those that this board has."),
  externalMetrics: MetricDescriptions,
  systems: z.enum(["all", "primary"]),
  scope: z.enum(["live", "final"]).describe("`live` scores leave out the held-out segments."),
  blind: z.boolean(),
  entries: z.array(Entry),
});

export const Leaderboard = Ranking.extend({
  ...EditionView.shape,
  absent: ByMetric.describe("Why each other metric is missing."),
  references: Scores.describe("The first reference, scored as if it were a system. Empty if there is none."),
  late: z.array(Entry).describe("Scored, but never part of the ranking."),
}).openapi("Leaderboard");

export const Overall = Ranking.extend({
  track: z.string().optional().describe("Absent for the implicit track."),
  direction: z.string().optional().describe("Present on the ranking of one language pair."),
  weighting: Weighting.optional().describe("What weighs the same in the means; the test sets, if this is absent."),
  testSets: z.array(EditionView),
  incomplete: z
    .array(z.object({ team: z.string(), system: z.string(), missing: z.array(z.string()) }))
    .describe("Systems that skipped some test sets."),
}).openapi("Overall");

export type BoardQuery = z.infer<typeof BoardQuery>;
export type VersionList = z.infer<typeof VersionList>;
export type Entry = z.infer<typeof Entry>;
export type EditionView = z.infer<typeof EditionView>;
export type Ranking = z.infer<typeof Ranking>;
export type Leaderboard = z.infer<typeof Leaderboard>;
export type Overall = z.infer<typeof Overall>;
