import { z } from "@hono/zod-openapi";
import { MetricDescriptions, Pending } from "./external-metrics.ts";
import {
  ByMetric,
  blankable,
  Encoding,
  FlagCodes,
  Intervals,
  Name,
  Reason,
  Scores,
  Time,
  Upload,
  Warning,
} from "./fields.ts";

export const NewSubmission = z
  .strictObject({
    file: Upload,
    system: Name,
    condition: blankable(Name).describe("Needed where the test set has several."),
    team: blankable(Name).describe("For an organiser: a team's id or name. Without it the system is a baseline."),
    encoding: blankable(Encoding),
  })
  .openapi("NewSubmission");

export const Check = NewSubmission.partial({ system: true }).openapi("Check");

export const Status = z.enum(["queued", "scoring", "scored", "failed"]);

export const Allowance = z
  .object({
    limit: z.number(),
    left: z.number(),
    leftToday: z.number().nullable().describe("Of the daily limit, where there is one."),
  })
  .openapi("Allowance");

export const UploadOutcome = z
  .enum(["new", "repeat", "reinstated", "retried"])
  .describe("A `repeat` changes nothing. A `retried` file is one whose scoring had failed.");

const TermFault = z.object({
  line: z.number().nullable().describe("Where the segment begins in the file. Null in a format without lines."),
  file: z.string().optional().describe("The file that has the line, where a zip's years were joined."),
  doc: z.string(),
  id: z.string(),
  source: z.string(),
  targets: z.array(z.string()).describe("The first ten of the forms that were handed out."),
  forbidden: z.array(z.string()).optional().describe("The words that are forbidden forms of the term."),
  lacking: z.number().describe("How many of the term's occurrences in this segment have none of those forms."),
  due: z.number(),
});

const HandoutCheck = z
  .object({
    due: z.number().describe("The occurrences of handed-out terms."),
    lacking: z.number().describe("Those that the file lacks."),
    total: z.number().describe("The length of the whole list, of which `items` is the beginning."),
    items: z.array(TermFault).describe("One for each segment and term, in the order of the source."),
    unchecked: z.number().describe("The segments at the end that were left out, since a check's work is limited."),
  })
  .openapi("HandoutCheck");

export const CheckReport = z
  .object({
    format: z.string(),
    segments: z.number(),
    condition: z.string().describe("Where none was named, an open one that would take the file."),
    system: z.string().nullable().describe("Where none was named, the one that has sent this file before, if any."),
    outcome: UploadOutcome,
    late: z.boolean(),
    baseline: z.boolean(),
    quota: Allowance.describe("What would be left."),
    terms: HandoutCheck.optional().describe("Left out where the condition hands out no terms."),
    warnings: z.array(Warning),
  })
  .openapi("CheckReport");

export const Receipt = z
  .object({
    id: z.string(),
    status: Status,
    repeat: z.boolean(),
    outcome: UploadOutcome,
    testSet: z.string(),
    condition: z.string(),
    team: z.string(),
    baseline: z.boolean().describe("A baseline is held to no quota."),
    system: z.string(),
    sha256: z.string(),
    arrivedAt: Time,
    late: z.boolean(),
    quota: Allowance,
    warnings: z.array(Warning),
  })
  .openapi("Receipt");

export const Checklist = z
  .array(
    z.object({
      testSet: z.string(),
      track: z.string().nullable(),
      condition: z.string(),
      filled: z.boolean(),
      systems: z.array(z.string()).describe("Those that were sent in time, and are neither withdrawn nor hidden."),
      hidden: z.array(z.string()).describe("The systems that the organiser has taken off the board."),
      entries: z.array(z.string()).describe("The ids of the submissions that the board shows, apart from late ones."),
      state: z.enum(["upcoming", "open", "closed"]),
      opensAt: Time.nullable(),
      closesAt: Time.nullable().describe("With the team's extension."),
      quota: Allowance,
    }),
  )
  .openapi("Checklist");

export const NewZip = NewSubmission.pick({ team: true, encoding: true })
  .extend({
    file: Upload.describe("A zip of outputs, or one output. Each name says where its file goes."),
    prefer: blankable(z.string().max(255)).describe(
      "The slug of a test set or a track, for a file whose name and content fit several test sets.",
    ),
  })
  .openapi("NewZip");

export type NewZip = z.infer<typeof NewZip>;

export const ZipReceipt = z
  .object({ receipts: z.array(Receipt), checklist: Checklist, warnings: z.array(Warning) })
  .openapi("ZipReceipt");

export const ZipCheckReport = z
  .object({
    files: z.array(CheckReport.extend({ file: z.string(), testSet: z.string(), system: z.string() })),
    warnings: z.array(Warning),
  })
  .openapi("ZipCheckReport");

export const SubmissionView = z
  .object({
    id: z.string(),
    status: Status,
    task: z.string(),
    testSet: z.string(),
    condition: z.string(),
    team: z.string(),
    system: z.string(),
    description: z.string(),
    arrivedAt: Time.nullable().describe("Null under a pseudonym."),
    late: z.boolean(),
    frozen: z.boolean().describe("It can no longer be reinstated. False for all but its team and the organisers."),
    withdrawn: z.boolean(),
    hiddenReason: z.string().nullable(),
    flags: FlagCodes.describe("These cost it its rank until they are cleared. `warnings` explains each."),
    clearedFlags: FlagCodes.describe("Empty for all but its team and the organisers."),
    stuffingCleared: z.boolean().describe("Whether `clearedFlags` has term_stuffing."),
    file: z.object({ name: z.string(), sha256: z.string() }).nullable().describe("For those who may download it."),
    blind: z.boolean().describe("The scores are withheld until the close."),
    withheld: z.boolean().describe("The scores are withheld because of a flag."),
    scope: z.enum(["live", "final"]).describe("`live` scores leave out the held-out segments."),
    version: z.number().nullable().describe("The version of the test set that gave the scores."),
    scores: Scores,
    intervals: Intervals,
    pending: Pending,
    externalMetrics: MetricDescriptions,
    signatures: ByMetric,
    absent: ByMetric,
    warnings: z.array(Warning),
    error: z.string().nullable().describe("Why scoring failed."),
  })
  .openapi("Submission");

export const SubmissionFilter = z
  .enum(["waiting", "failed", "flagged", "cleared", "hidden", "withdrawn"])
  .describe("`failed` and `flagged` leave out what was hidden or withdrawn, and `flagged` also what was replaced.");

export const SubmissionChanges = z
  .strictObject({
    hiddenReason: Reason.nullable().describe("Hides the entry; null shows it again."),
    clearedFlags: FlagCodes.describe("Ranks the entry in spite of these flags, and lets any other count."),
    stuffingCleared: z
      .boolean()
      .describe("The earlier way to clear. True clears term_stuffing and the entry's present flags, and false none."),
  })
  .partial()
  .refine(
    ({ clearedFlags, stuffingCleared }) => clearedFlags === undefined || stuffingCleared === undefined,
    "Give either clearedFlags or stuffingCleared.",
  )
  .openapi("SubmissionChanges");

const ScoringFailure = z
  .object({
    submission: z.string(),
    team: z.string(),
    system: z.string(),
    testSet: z.string(),
    condition: z.string(),
    attempts: z.number(),
    error: z.string(),
    blocks: z
      .array(z.enum(["board", "entry", "publication"]))
      .describe("`board`: its board still shows the earlier scores. `entry`: it is missing from its board."),
  })
  .openapi("ScoringFailure");

export const ScoringProgress = z
  .object({
    testSets: z.array(
      z.object({
        slug: z.string(),
        version: z.number(),
        outdated: z.boolean().describe("It is closed, and a re-score would apply a newer version or newer metrics."),
        total: z.number(),
        done: z.number(),
        failed: z.number(),
        settled: z.boolean().describe("Nothing is waiting, and its boards show every result."),
      }),
    ),
    failures: z.array(ScoringFailure),
    retrying: z.array(ScoringFailure).describe("These have failed twice or more, and get another attempt."),
  })
  .openapi("ScoringProgress");

export type Status = z.infer<typeof Status>;
export type Allowance = z.infer<typeof Allowance>;
export type UploadOutcome = z.infer<typeof UploadOutcome>;
export type CheckReport = z.infer<typeof CheckReport>;
export type Checklist = z.infer<typeof Checklist>;
export type Receipt = z.infer<typeof Receipt>;
export type SubmissionChanges = z.infer<typeof SubmissionChanges>;
export type SubmissionFilter = z.infer<typeof SubmissionFilter>;
export type SubmissionView = z.infer<typeof SubmissionView>;
export type ScoringFailure = z.infer<typeof ScoringFailure>;
export type ScoringProgress = z.infer<typeof ScoringProgress>;
