import { z } from "@hono/zod-openapi";
import { PROTOCOLS } from "../../core/human-evaluation/campaigns/judgement.ts";
import { QUESTIONS } from "../../core/human-evaluation/results/questions.ts";
import { blankable, Encoding, Flag, Upload } from "./fields.ts";

const Figure = z
  .object({ value: z.number().nullable(), reason: z.string().optional().describe("Why the value is null.") })
  .openapi("Figure");

const correlations = { pearson: Figure, spearman: Figure, kendall: Figure };
const amount = z.number().int();

const QuestionResults = z.object({
  question: z.enum(QUESTIONS),
  finding: z.object({
    metric: z.string().nullable().describe("The metric to believe, if the judgements support one."),
    headline: z.string(),
    detail: z.string(),
  }),
  systems: z
    .array(
      z.object({
        submission: z.string(),
        team: z.string(),
        system: z.string(),
        score: z.number().nullable().describe("Null if it was not rated."),
        interval: z.tuple([z.number(), z.number()]).nullable().describe("95%. Null below two segments."),
        segments: amount,
      }),
    )
    .describe("The best first."),
  pairs: z.array(
    z.object({
      first: z.string().describe("The submission with the higher score, or the same."),
      second: z.string(),
      tally: z
        .object({
          wins: amount,
          ties: amount,
          losses: amount,
          identical: amount,
          signTest: z.number().nullable().describe("The p-value of the wins and losses alone. It decides nothing."),
        })
        .optional(),
      p: Figure.describe("By the paired bootstrap of the two scores, as on the board."),
      significant: z.boolean(),
    }),
  ),
  agreement: z.object({
    shared: amount.describe("How many things two raters or more answered."),
    fleiss: Figure,
    pairs: z.array(
      z.object({ first: z.string(), second: z.string(), shared: amount, cohen: Figure, mcc: Figure, ...correlations }),
    ),
  }),
  metrics: z
    .array(
      z.object({
        metric: z.string(),
        systems: amount,
        separated: amount.describe("The pairs of systems that the raters tell apart."),
        agreed: amount.describe("Of those, the ones that the metric orders as they do."),
        ...correlations,
      }),
    )
    .describe("Over systems, the closest first. A lower-is-better metric is turned round."),
  terms: z
    .array(
      z.object({
        metric: z.string(),
        rater: z.string().nullable().describe("Null for the mean of all raters."),
        terms: amount,
        points: amount,
        ...correlations,
      }),
    )
    .describe("CoTERM⁺ over terms."),
});

export const CampaignResults = z
  .object({
    id: z.string(),
    title: z.string(),
    protocol: z.enum(PROTOCOLS),
    testSet: z.string(),
    version: amount,
    condition: z.string(),
    seed: z.string(),
    closed: z.boolean(),
    judgements: amount,
    due: amount.describe("The judgements of a finished campaign."),
    segments: amount.describe("Those rated so far. The metrics are scored on the same."),
    metrics: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        kind: z.enum(["generic", "term"]),
        higherIsBetter: z.boolean(),
        canRank: z.boolean(),
        signature: z.string(),
      }),
    ),
    questions: z.array(QuestionResults),
  })
  .openapi("CampaignResults");

export const JudgementsQuery = z.object({
  full: blankable(Flag).describe("Adds the texts, and a row for each judgement still due."),
});

export const JudgementsUpload = z.object({
  file: Upload,
  replace: blankable(Flag).describe("Lets a row replace a stored judgement that differs."),
  encoding: blankable(Encoding),
});

export const JudgementsImport = z
  .object({ added: amount, replaced: amount, unchanged: amount, blank: amount.describe("Rows with no answer.") })
  .openapi("JudgementsImport");

export type CampaignResults = z.infer<typeof CampaignResults>;
export type JudgementsImport = z.infer<typeof JudgementsImport>;
