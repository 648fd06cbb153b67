/** A track's results under every condition and on every test set, from which its table of findings is made. */
import { z } from "@hono/zod-openapi";
import { FLAGS } from "../../core/flags/flags.ts";
import { BoardChoice, EditionView } from "./boards.ts";
import { MetricDescriptions, Pending } from "./external-metrics.ts";
import { Scores } from "./fields.ts";
import { TrackChoice, Weighting } from "./tracks.ts";

export const FindingsQuery = BoardChoice.omit({ condition: true }).extend({ track: TrackChoice.shape.track });

const Standing = z.object({ rank: z.number(), range: z.tuple([z.number(), z.number()]) });

const Result = z.object({
  condition: z.string(),
  testSet: z.string().nullable().describe("Null for the mean, which takes an entry on each of the test sets."),
  submission: z.string().describe("For the mean, the system's latest."),
  scores: Scores,
  pending: Pending,
  flags: z.array(z.enum(FLAGS)),
  standings: z.record(z.string(), Standing).optional().describe("A mean's rank and rank range, by metric."),
});

export const Findings = z
  .object({
    track: z.object({ slug: z.string(), title: z.string() }).nullable().describe("Null for the implicit track."),
    weighting: Weighting,
    officialMetric: z.string(),
    metrics: z.array(z.string()).describe("Those that any of the track's boards has."),
    externalMetrics: MetricDescriptions,
    systems: z.enum(["all", "primary"]),
    scope: z.enum(["live", "final"]).describe("`live` scores leave out the held-out segments."),
    blind: z.boolean(),
    conditions: z.array(z.object({ name: z.string(), testSets: z.array(EditionView) })),
    entries: z
      .array(
        z.object({
          team: z.string(),
          system: z.string(),
          baseline: z.boolean(),
          own: z.boolean().describe("It belongs to the caller's team."),
          results: z.array(Result),
        }),
      )
      .describe("One for each system, by name."),
  })
  .openapi("Findings");

export type Findings = z.infer<typeof Findings>;
