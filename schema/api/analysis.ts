import { z } from "@hono/zod-openapi";
import { LONGEST_TRIAL } from "../../core/reports/word-forms.ts";
import { OUTCOME_NAMES } from "../../core/scoring/outcome-names.ts";
import { MATCHINGS, TIERS } from "../../core/terms/form-index.ts";
import { ComparisonQuery } from "./comparisons.ts";
import { MetricDescriptions, SegmentValue } from "./external-metrics.ts";
import { BoardMetricId, ByMetric, blankable, SetPath } from "./fields.ts";

const Condition = blankable(z.string()).describe("The first one by default.");
const Search = blankable(z.string().max(200, "Use at most 200 characters."));
const upTo = (most: number) => blankable(z.coerce.number<string>().int().min(1).max(most));
const PageNumber = upTo(1_000_000).describe("From 1. One past the end gives the last.");

export const TermsQuery = z.object({
  condition: Condition,
  q: Search.describe("Text in the term, in a listed form or in any of its wrong renderings."),
  order: blankable(z.enum(["hardest", "misses", "occurrences"])).describe(
    "By default, the lowest accepted share first.",
  ),
  page: PageNumber,
  limit: upTo(300_000).describe("Terms to a page; 50 by default."),
});

export const TermPath = SetPath.extend({ term: z.string().describe("A term's id, or the term as it is written.") });

export const TermQuery = z.object({
  condition: Condition,
  submission: blankable(z.string()).describe("One on the board, to count it alone."),
});

export const TrialQuery = z.object({
  condition: Condition,
  sentence: z
    .string()
    .regex(/\S/, "Give a sentence to try.")
    .max(LONGEST_TRIAL, `Use at most ${LONGEST_TRIAL} characters.`)
    .describe("In the target language."),
});

export const SegmentsQuery = z.object({
  outcome: blankable(z.enum([...OUTCOME_NAMES, "missed"])).describe(
    "`missed` is forbidden, wrong, omitted or unknown.",
  ),
  term: blankable(z.string()).describe("A term's id, or the term as it is written."),
  doc: blankable(z.string()),
  q: Search.describe("Text in the source, a reference or the output."),
  page: PageNumber,
  limit: upTo(5000).describe("Segments to a page; 20 by default, and fewer where they are long."),
  marks: blankable(z.enum(["all", "output"])).describe(
    "`output` is faster, and gives the source and references no spans.",
  ),
});

export const AttributionQuery = ComparisonQuery.extend({
  metric: BoardMetricId,
  limit: upTo(50).describe("How many of each to list; 10 by default, and fewer segments where they are long."),
});

const Counts = z
  .object({
    preferred: z.number().describe("Exactly the preferred form."),
    accepted: z.number().describe("Any other accepted form, or an inflected one."),
    avoided: z.number().describe("The term only forbids forms, and none is used. It is neither a hit nor a miss."),
    forbidden: z.number().describe("A forbidden form, with or without an accepted one beside it."),
    wrong: z.number(),
    omitted: z.number(),
    unknown: z.number().describe("No accepted form, and what stands in its place could not be told."),
  })
  .openapi("OutcomeCounts");

const Rendering = z
  .object({
    text: z.string(),
    outcome: z.enum(["preferred", "accepted", "forbidden", "wrong"]),
    count: z.number(),
    systems: z.number(),
  })
  .openapi("Rendering");

const Tallied = z.object({
  counts: Counts,
  renderings: z.array(Rendering).describe("The most frequent ones."),
  moreRenderings: z.number().describe("How many others there are."),
});

const MarkedText = z
  .object({
    text: z.string(),
    marks: z
      .array(
        z.object({ span: z.tuple([z.number(), z.number()]).nullable(), outcome: z.enum(OUTCOME_NAMES).optional() }),
      )
      .describe("One for each occurrence. Spans are UTF-16 offsets with the end exclusive, and may overlap."),
    values: z
      .record(z.string(), SegmentValue)
      .optional()
      .describe("In an output: the segment's value of each external metric that has scored it."),
  })
  .openapi("MarkedText");

export const MarkedSegment = z
  .object({
    number: z.number().describe("Among the scored segments, from 1."),
    id: z.string(),
    doc: z.string(),
    occurrences: z.array(z.object({ term: z.string(), source: z.string(), targets: z.array(z.string()) })),
    source: MarkedText,
    references: z.array(MarkedText),
    outputs: z.array(MarkedText),
  })
  .openapi("MarkedSegment");

const ScoredOn = z.object({ version: z.number(), signatures: ByMetric });
const Paged = z.object({ total: z.number().describe("On all pages."), page: z.number(), pages: z.number() });
const Named = z.object({ submission: z.string(), team: z.string(), system: z.string() });
const TermName = z.object({ id: z.string(), source: z.string(), occurrences: z.number() });

const Pooled = ScoredOn.extend({
  condition: z.string(),
  pooled: z.number().describe("How many systems were counted."),
  leftOut: z.number().describe("How many were not, on a board of over 900."),
  exact: z.boolean().describe("False if there were so many wrong renderings that their counts are lower bounds."),
});

const TermRules = z.object({
  forbidden: z.array(z.string()).optional().describe("The forms that must not be used."),
  caseSensitive: z.literal(true).optional(),
  doNotTranslate: z.literal(true).optional(),
});

const TermRow = TermName.extend({
  targets: z.array(z.string()),
  ...TermRules.shape,
  counts: Counts,
  mainWrong: Rendering.nullable(),
  foundAs: z
    .string()
    .optional()
    .describe("The wrong rendering that the search found, where no other field has the text."),
});

export const TermList = Pooled.extend({
  ...Paged.shape,
  counts: Counts.describe("Of all terms, whatever the search."),
  allTerms: z.number().describe("How many the test set has."),
  mostMissed: TermRow.nullable().describe("Of them all."),
  terms: z.array(TermRow),
}).openapi("TermList");

const Matcher = z.object({
  matching: z.enum(MATCHINGS).describe("The test set's setting."),
  byPresentMatcher: z
    .boolean()
    .describe("False if an earlier matcher made the board's scores. Inflections and trials follow the present one."),
});

const Words = z.object({
  tier: z.enum(TIERS),
  form: z.string().describe("The accepted form that was matched."),
  text: z.string().describe("The words that match it."),
});

export const TermView = Pooled.extend({
  ...TermName.shape,
  ...Tallied.shape,
  forms: z.array(z.object({ text: z.string(), preferred: z.boolean(), occurrences: z.number() })),
  ...Matcher.shape,
  inflections: z
    .array(z.object({ word: z.string(), forms: z.array(z.string()), moreForms: z.number() }))
    .describe("The other forms of each word of `forms`. One that ends in a hyphen is a stem, which takes endings."),
  matched: z
    .object({
      total: z.number(),
      items: z.array(Words.extend({ count: z.number(), systems: z.number() })).describe("The 200 most frequent."),
      leftOut: z
        .number()
        .describe(
          "How many systems with such matches were not read. At most 100 are, and fewer where outputs are long.",
        ),
    })
    .describe("The inflected forms and compounds that the outputs were matched by."),
  ...TermRules.shape,
  ruledOut: z.array(z.string()).describe("The words that the organiser has ruled out."),
  systems: z.array(Named.extend(Tallied.shape)),
  documents: z.array(Tallied.extend({ doc: z.string(), occurrences: z.number() })),
  examples: z.array(Named.extend({ segment: MarkedSegment })).describe("Long texts are cut around the term."),
}).openapi("Term");

export const Trial = TermName.extend({
  version: z.number(),
  ...Matcher.shape,
  sentence: z.string(),
  results: z
    .array(
      z.object({
        match: Words.extend({ span: z.tuple([z.number(), z.number()]) }).nullable(),
        ruledOut: z.string().nullable().describe("The words that would match if they were not ruled out."),
        forbidden: z.string().optional().describe("The words that are a forbidden form. There is no match then."),
        occurrences: z.number().describe("How many of the term's occurrences get this result."),
      }),
    )
    .describe("The commonest first. There are several only where the occurrences accept different forms."),
}).openapi("Trial");

export const SegmentList = ScoredOn.extend({
  ...Paged.shape,
  counts: Counts.describe("Of the whole output, whatever the filters."),
  term: TermName.nullable().describe("The one that the filter names, if the test set has it."),
  documents: z.array(z.string()).describe("The first 500."),
  externalMetrics: MetricDescriptions.describe("Those that the segments have values of."),
  segments: z.array(MarkedSegment),
}).openapi("SegmentList");

const Total = z.object({ count: z.number(), points: z.number() });
const Balance = z.object({
  up: Total.describe("All that raise a's score over b's."),
  down: Total.describe("All that lower it."),
});
const contribution = z.number().describe("In points of the metric, as a minus b.");

export const Attribution = ScoredOn.extend({
  metric: z.string(),
  scope: z.enum(["live", "final"]),
  termMetric: z
    .string()
    .describe("What the terms are measured in: term accuracy, where `metric` cannot be split by term."),
  terms: Balance.extend({ items: z.array(TermName.extend({ contribution, a: Tallied, b: Tallied })) }),
  segments: Balance.extend({ items: z.array(z.object({ contribution, segment: MarkedSegment })) }),
}).openapi("Attribution");

export type TermsQuery = z.infer<typeof TermsQuery>;
export type SegmentsQuery = z.infer<typeof SegmentsQuery>;
export type AttributionQuery = z.infer<typeof AttributionQuery>;
export type Rendering = z.infer<typeof Rendering>;
export type Tallied = z.infer<typeof Tallied>;
export type Paged = z.infer<typeof Paged>;
export type Pooled = z.infer<typeof Pooled>;
export type TermList = z.infer<typeof TermList>;
export type TermView = z.infer<typeof TermView>;
export type Trial = z.infer<typeof Trial>;
export type SegmentList = z.infer<typeof SegmentList>;
export type Attribution = z.infer<typeof Attribution>;
