import { z } from "@hono/zod-openapi";
import { LIMITS } from "../../core/formats/files/limits.ts";
import { faultOf, isHumanId } from "../../core/metrics/external.ts";
import { findMetric } from "../../core/metrics/registry.ts";
import { METRIC_KINDS } from "../tables/external-metrics.ts";
import { Name, oneLine, SetPath, TaskPath, Time } from "./fields.ts";
import { Deadline } from "./instant.ts";

/** A metric's id heads a column in downloads, so it must differ from the names of their other columns. */
const OTHER_COLUMNS =
  /^(rank|label|status|team|system|submission|condition|scope|metric|name|unbeaten|late|withdrawn|sha256|places_gained)$|_(low|high|rank|best|worst|signature)$/;

export const MetricDescription = z
  .object({
    id: z.string(),
    name: z.string(),
    kind: z.enum(METRIC_KINDS),
    higherIsBetter: z.boolean(),
    summary: z.string().describe("One plain sentence for visitors."),
  })
  .openapi("MetricDescription");

export const MetricDescriptions = z.array(MetricDescription).describe("Those of its metrics that are not built in.");

export const Pending = z.array(z.string()).describe("The external metrics whose values are yet to come.");

export const TokenRequest = z.strictObject({
  expiresAt: Deadline.refine((instant) => instant > Date.now(), "Give a date in the future.")
    .optional()
    .describe("When the token stops working; in 30 days by default."),
});

export const NewExternalMetric = TokenRequest.extend({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9_-]{0,39}$/, "Use up to 40 small letters, digits, hyphens and underscores, such as comet.")
    .refine((id) => !findMetric(id), "A built-in metric has this id. Choose another.")
    .refine((id) => !isHumanId(id), "This id is kept for the scores of raters. Choose another.")
    // Scores are kept in objects by id, and every object has a `constructor`.
    .refine((id) => !(id in {}) && !OTHER_COLUMNS.test(id), "This id is reserved. Choose another."),
  name: Name,
  higherIsBetter: z.boolean(),
  kind: z.enum(METRIC_KINDS),
  signature: oneLine(300).describe("The model, its version, and every setting that changes the number."),
  needsReferences: z
    .boolean()
    .default(true)
    .describe("Only a metric that needs none scores a test set without references."),
}).openapi("NewExternalMetric");

export const NewTaskMetric = NewExternalMetric.extend({
  track: z.string().nullable().default(null).describe("A track's slug, to cover only its test sets."),
}).openapi("NewTaskMetric");

export const TaskMetricPath = TaskPath.extend({ id: z.string() });
export const MetricPath = SetPath.extend({ id: z.string() });
export const LeasePath = z.object({ lease: z.string() });

const Progress = z
  .object({
    total: z.number().describe("The scored submissions, but for those that are withdrawn or hidden."),
    done: z.number(),
    leased: z.number(),
    waiting: z.number().describe("Neither done nor leased."),
    failing: z.number().describe("Not done, though three or more leases have ended."),
  })
  .openapi("ExternalProgress");

const Reach = z.object({
  testSet: z.string().nullable().describe("The one that it is declared for; null if it is for the task or a track."),
  track: z.string().nullable().describe("The one that it is declared for, if any."),
  testSets: z.array(z.string()).describe("Those that it scores now."),
});

export const ExternalMetricView = MetricDescription.extend({
  signature: z.string(),
  ...Reach.shape,
  expiresAt: Time.nullable().describe("Of its token; null once that is revoked."),
  progress: Progress,
}).openapi("ExternalMetric");

export const ScorerToken = z.object({ token: z.string().describe("Shown this once."), expiresAt: Time });

export const ScorerView = z
  .object({
    task: z.string(),
    ...Reach.shape,
    langs: z.string().nullable().describe("Of `testSet`."),
    segments: z.number().nullable().describe("Of `testSet`."),
    metric: MetricDescription.extend({ signature: z.string() }),
    expiresAt: Time.nullable().describe("Of the token."),
    progress: Progress,
  })
  .openapi("Scorer");

export const LeaseExpiry = z.object({ lease: z.string(), expiresAt: Time });

const LeasedTerm = z.object({ source: z.string(), targets: z.array(z.string()) });
const LeasedTerms = z.array(LeasedTerm).describe("The annotated occurrences, with all their keys in Termboard JSONL.");

const LeasedSegment = z
  .object({
    source: z.string(),
    output: z.string(),
    reference: z.string().optional().describe("The first of `references`, unless the test set has none."),
    references: z.array(z.string()),
    id: z.string(),
    doc: z.string(),
    terms: LeasedTerms,
    sentences: z
      .array(z.object({ source: z.string(), reference: z.string().optional(), terms: LeasedTerms }))
      .optional()
      .describe("Where the test set's file gives them."),
    handouts: z
      .record(z.string(), z.array(LeasedTerm))
      .describe(
        "What each condition hands out with it. Of a glossary, or of a list of 50 or more, only the entries whose source term is a substring of `source`, in either letter case.",
      ),
    testSet: z.string(),
    langs: z.string().describe("Such as en-de."),
    condition: z.string().describe("The submission's."),
  })
  .openapi("LeasedSegment");

export const Lease = LeaseExpiry.extend({
  submission: z.string(),
  attempt: z.number().describe("1 for this submission's first lease."),
  segments: z.array(LeasedSegment),
}).openapi("Lease");

export const SegmentValue = z
  .union(
    [z.number(), z.strictObject({ sum: z.number(), count: z.number() })],
    'Give a finite number, or {"sum": a, "count": b}.',
  )
  .openapi("SegmentValue");

export const SegmentScores = z.strictObject({
  scores: z
    .array(SegmentValue)
    .max(LIMITS.segments)
    .superRefine((values, context) => {
      const index = values.findIndex((value) => faultOf(value, values[0]));
      if (index < 0) return;
      context.addIssue({ code: "custom", path: [index], message: `It ${faultOf(values[index], values[0])}.` });
    })
    .describe("One for each segment of the lease, in order: all numbers, or all sums with counts."),
});

export const ScoresReceipt = z.object({
  submission: z.string(),
  repeat: z.boolean().describe("This lease's scores had come before, and those stand."),
});

export type MetricDescription = z.infer<typeof MetricDescription>;
export type NewExternalMetric = z.infer<typeof NewExternalMetric>;
export type ExternalProgress = z.infer<typeof Progress>;
export type ExternalMetricView = z.infer<typeof ExternalMetricView>;
export type ScorerView = z.infer<typeof ScorerView>;
export type LeaseExpiry = z.infer<typeof LeaseExpiry>;
export type LeasedSegment = z.infer<typeof LeasedSegment>;
export type Lease = z.infer<typeof Lease>;
export type ScoresReceipt = z.infer<typeof ScoresReceipt>;
