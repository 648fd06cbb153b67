/** The API's shapes for comparing two metrics, two conditions or two submissions. */
import { z } from "@hono/zod-openapi";
import { BoardChoice } from "./boards.ts";
import { MetricDescriptions, Pending } from "./external-metrics.ts";
import { BoardMetricId, blankable, Scores } from "./fields.ts";
import { TrackChoice } from "./tracks.ts";

const MetricPairQuery = BoardChoice.extend({
  generic: blankable(BoardMetricId),
  term: blankable(BoardMetricId),
});

export const DisagreementQuery = MetricPairQuery.extend({
  limit: blankable(z.coerce.number<string>().int().min(0)).describe("How many reversals to list; all by default."),
});

export const EffectQuery = MetricPairQuery.omit({ condition: true }).extend({
  to: blankable(z.string()).describe("The condition that hands out the real terms: `proper`, or else the first."),
});

export const TrackDisagreementQuery = DisagreementQuery.extend(TrackChoice.shape);
export const TrackAgreementQuery = BoardChoice.extend(TrackChoice.shape);
export const TrackEffectQuery = EffectQuery.extend(TrackChoice.shape);

export const ComparisonQuery = BoardChoice.pick({ scope: true }).extend({
  a: z.string().describe("A submission's id."),
  b: z.string().describe("Another submission to the same test set, under any condition."),
});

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
    counts: z
      .object({ reversals: z.number(), significant: z.number() })
      .describe("Of all the reversals, listed or not."),
    reversals: z
      .array(z.object({ genericWinner: z.string(), termWinner: z.string(), significant: z.boolean() }))
      .describe("The significant ones first, and then those whose systems stand furthest apart in the two rankings."),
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
    from: z.array(z.string()).describe("The other conditions. In a track, those that have the same test sets as `to`."),
    generic: z
      .string()
      .nullable()
      .describe("Null where the test set has no references and no external generic metric."),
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
              flagged: z.boolean().describe("A flagged output has no part in any gain."),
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

export type DisagreementQuery = z.infer<typeof DisagreementQuery>;
export type EffectQuery = z.infer<typeof EffectQuery>;
export type Disagreement = z.infer<typeof Disagreement>;
export type Agreement = z.infer<typeof Agreement>;
export type Effect = z.infer<typeof Effect>;
export type Comparison = z.infer<typeof Comparison>;
