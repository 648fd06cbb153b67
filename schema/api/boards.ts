import { z } from "@hono/zod-openapi";
import { MetricDescriptions, Pending } from "./external-metrics.ts";
import { BoardMetricId, ByMetric, blankable, Intervals, Scores, Time, Warning } from "./fields.ts";

export const BoardChoice = z.object({
  condition: blankable(z.string()).describe("The first one by default."),
  systems: blankable(z.enum(["all", "primary"])).describe("`primary` gives the official ranking."),
  scope: blankable(z.enum(["live", "final"])).describe("`final` is the organiser's alone until the close."),
});

export const BoardQuery = BoardChoice.extend({
  metric: blankable(BoardMetricId).describe("The official one by default."),
});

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

export const DisagreementQuery = BoardChoice.extend({
  generic: blankable(BoardMetricId),
  term: blankable(BoardMetricId),
});

export const EffectQuery = DisagreementQuery.omit({ condition: true }).extend({
  to: blankable(z.string()).describe("The condition that hands out the real terms: `proper`, or else the first."),
});

export const ComparisonQuery = BoardChoice.pick({ scope: true }).extend({
  a: z.string().describe("A submission's id."),
  b: z.string().describe("Another submission to the same test set, under any condition."),
});

export const Entry = z
  .object({
    submission: z.string().describe("On an overall ranking, the system's latest."),
    team: z.string(),
    system: z.string(),
    description: z.string(),
    primary: z.boolean(),
    baseline: z.boolean(),
    own: z.boolean().describe("It belongs to the caller's team."),
    arrivedAt: Time,
    rank: z.number().nullable().describe("Null while it is flagged for stuffing, late or blind, or has no value."),
    rankRange: z.tuple([z.number(), z.number()]).nullable().describe("Null with no rank, and on an earlier version."),
    scores: Scores,
    intervals: Intervals,
    pending: Pending,
    warnings: z.array(Warning),
  })
  .openapi("Entry");

/** What the scores of one test set were computed from. */
export const Basis = z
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
  ...Basis.shape,
  absent: ByMetric.describe("Why each other metric is missing."),
  references: Scores.describe("The first reference, scored as if it were a system."),
  late: z.array(Entry).describe("Scored, but never part of the ranking."),
}).openapi("Leaderboard");

export const Overall = Ranking.extend({
  testSets: z.array(Basis),
  incomplete: z
    .array(z.object({ team: z.string(), system: z.string(), missing: z.array(z.string()) }))
    .describe("Systems that skipped some test sets."),
}).openapi("Overall");

const Interval = z.tuple([z.number(), z.number()]).nullable().describe("95%; null where the metric has none.");

export const Disagreement = z
  .object({
    condition: z.string(),
    generic: z.string(),
    term: z.string(),
    externalMetrics: MetricDescriptions,
    pending: z
      .array(z.object({ submission: z.string(), team: z.string(), system: z.string() }))
      .describe("Left out until they have a value of both metrics."),
    kendallTau: z.number().nullable().describe("τ-b; null with fewer than two systems, or where all tie."),
    systems: z.array(
      z.object({
        submission: z.string(),
        team: z.string(),
        system: z.string(),
        genericScore: z.number(),
        genericInterval: Interval,
        genericRank: z.number(),
        termScore: z.number(),
        termInterval: Interval,
        termRank: z.number(),
        unbeaten: z.boolean().describe("No other system is better on both metrics."),
      }),
    ),
    reversals: z.array(z.object({ genericWinner: z.string(), termWinner: z.string(), significant: z.boolean() })),
  })
  .openapi("Disagreement");

export const Agreement = z
  .object({
    condition: z.string(),
    metrics: z.array(z.string()),
    externalMetrics: MetricDescriptions,
    kendallTau: z
      .array(z.array(z.number().nullable()))
      .describe("τ-b for each two of `metrics`, over the ranked systems that have both scores."),
  })
  .openapi("Agreement");

const Gain = z.object({
  gain: z.number().describe("From this condition to `to`. Positive is better, also where a lower score is."),
  p: z.number().nullable().describe("Null where the metric has no resamples."),
  significant: z.boolean(),
});

export const Effect = z
  .object({
    to: z.string(),
    from: z.array(z.string()).describe("The other conditions."),
    generic: z.string(),
    term: z.string().nullable().describe("Null where the test set has no terms."),
    externalMetrics: MetricDescriptions,
    systems: z.array(
      z.object({
        team: z.string(),
        system: z.string(),
        results: z
          .array(
            z.object({
              condition: z.string(),
              submission: z.string(),
              flagged: z.boolean().describe("For term stuffing. A flagged output has no part in any gain."),
              scores: Scores,
              pending: Pending,
              gains: z.record(z.string(), Gain).describe("By metric."),
            }),
          )
          .describe("One for each condition whose board has the system."),
      }),
    ),
  })
  .openapi("Effect");

export const Comparison = z
  .object({
    a: z.string(),
    b: z.string(),
    metrics: z.record(
      z.string(),
      z.object({ a: z.number(), b: z.number(), difference: z.number(), p: z.number(), significant: z.boolean() }),
    ),
    pending: Pending.describe("The external metrics that either is yet to get a value of."),
    externalMetrics: MetricDescriptions,
  })
  .openapi("Comparison");

export const PublicationView = z
  .object({ number: z.number(), label: z.string(), publishedAt: Time, url: z.string().describe("Its permanent page.") })
  .openapi("Publication");

export const PublishedResults = PublicationView.extend({
  task: z.object({ slug: z.string(), title: z.string() }),
  boards: z.array(Leaderboard),
  overall: z.array(Overall),
  externalMetrics: MetricDescriptions,
}).openapi("PublishedResults");

export type BoardQuery = z.infer<typeof BoardQuery>;
export type DisagreementQuery = z.infer<typeof DisagreementQuery>;
export type EffectQuery = z.infer<typeof EffectQuery>;
export type VersionList = z.infer<typeof VersionList>;
export type Entry = z.infer<typeof Entry>;
export type Basis = z.infer<typeof Basis>;
export type Ranking = z.infer<typeof Ranking>;
export type Leaderboard = z.infer<typeof Leaderboard>;
export type Overall = z.infer<typeof Overall>;
export type Disagreement = z.infer<typeof Disagreement>;
export type Agreement = z.infer<typeof Agreement>;
export type Effect = z.infer<typeof Effect>;
export type Comparison = z.infer<typeof Comparison>;
export type PublicationView = z.infer<typeof PublicationView>;
export type PublishedResults = z.infer<typeof PublishedResults>;
