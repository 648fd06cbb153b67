/** The API's shapes for human evaluation: campaigns, then what raters are sent, then the results. */
import { z } from "@hono/zod-openapi";
import { QUESTIONS } from "../../core/human-evaluation/answers.ts";
import { judgementSchema, PROTOCOLS, SAMPLINGS } from "../../core/human-evaluation/sample.ts";
import { blankable, Encoding, Flag, Name, TaskPath, Time, Title, Upload } from "./fields.ts";

export const CampaignPath = TaskPath.extend({ campaign: z.string() });
export const RaterPath = CampaignPath.extend({ rater: z.string() });

export const MOST_SYSTEMS = 30;

export const LinkDuration = z.strictObject({
  days: z.int().min(1).max(365).default(30).describe("How long a rater's link works."),
});

export const NewCampaign = LinkDuration.extend({
  testSet: z.string(),
  condition: z.string().optional(),
  title: Title.optional().describe("Raters never see it."),
  protocol: z.enum(PROTOCOLS),
  systems: z
    .array(z.string())
    .min(1, "Choose at least one.")
    .max(MOST_SYSTEMS)
    .optional()
    .describe(
      "Each a submission's id, a system's name or TEAM/SYSTEM, on the board. By default the primary ones that are not flagged.",
    ),
  segments: z.int().min(1).max(1000).default(50).describe("The sample's size, if there are so many."),
  sampling: z.enum(SAMPLINGS).default("random"),
  wholeDocuments: z.boolean().default(false).describe("Rate a long document whole, and not one passage of it."),
  seed: Name.optional(),
  raters: z
    .array(Name)
    .min(1, "Name at least one.")
    .max(50)
    .refine((names) => new Set(names).size === names.length, "Give each rater a different name."),
  ratersPerItem: z.int().min(1).optional().describe("By default 3, or every rater if there are fewer."),
  early: z.boolean().default(false).describe("Start before the close, though raters see references. It is logged."),
});

export const ShowQuery = z.object({
  replace: blankable(Flag).describe("Lets its scores take the place of another campaign's."),
});

export const CloseQuery = ShowQuery.extend({
  board: blankable(Flag).describe(
    "Its scores join the board unless this is false, or they would replace others without `replace`.",
  ),
});

export const DeleteQuery = z.object({ force: blankable(Flag).describe("Needed where the campaign has judgements.") });

const Questions = z.array(z.enum(QUESTIONS));

export const RaterLink = z
  .object({ id: z.string(), name: z.string(), link: z.string().describe("Shown only this once."), expiresAt: Time })
  .openapi("RaterLink");

export const CampaignView = z
  .object({
    id: z.string(),
    title: z.string(),
    testSet: z.string(),
    condition: z.string(),
    version: z.number(),
    testSetPublic: z.boolean().describe("The test set is released or for development, so raters can look outputs up."),
    protocol: z.enum(PROTOCOLS),
    sampling: z.enum(SAMPLINGS),
    seed: z.string(),
    segments: z.number(),
    passages: z.number().describe("Of the segments, the documents of which raters see one passage."),
    uncompared: z
      .number()
      .describe("Segments that were drawn but give no comparison, since a term could not be concealed."),
    items: z.number(),
    ratersPerItem: z.number(),
    judged: z.number().describe("Of items × ratersPerItem."),
    systems: z.array(z.object({ submission: z.string(), team: z.string(), system: z.string() })),
    raters: z.array(
      z.object({
        id: z.string(),
        name: z.string(),
        items: z.number(),
        judged: z.number(),
        access: z.enum(["active", "expired", "revoked"]),
        expiresAt: Time,
      }),
    ),
    createdAt: Time,
    closedAt: Time.nullable(),
    onBoard: Questions.describe("The questions for which the board shows its scores."),
    offBoard: Questions.describe("Those for which it has scores that the board does not show."),
    replaces: z
      .array(z.object({ id: z.string(), title: z.string(), questions: Questions }))
      .describe("The campaigns whose scores would leave the board if its own were put there."),
  })
  .openapi("Campaign");

export const StartedCampaign = CampaignView.extend({ links: z.array(RaterLink) });

export type NewCampaign = z.infer<typeof NewCampaign>;
export type RaterLink = z.infer<typeof RaterLink>;
export type CampaignView = z.infer<typeof CampaignView>;

export const ItemPath = z.object({ number: z.coerce.number().int().min(1).describe("In the rater's own order.") });

export const SaveQuery = z.object({
  givenAt: Time.optional().describe(
    "When the rater answered, by the server's clock. A later judgement is not replaced.",
  ),
});

/**
 * `Assignment` and `RatingItem` are all that a rater is ever sent. Neither may name a system, a submission, a segment,
 * the seed or the campaign.
 */
export const Assignment = z
  .object({
    rater: z.object({ id: z.string(), name: z.string() }),
    langs: z.string(),
    expiresAt: Time,
    now: Time.describe("The server's clock."),
    items: z.array(z.object({ kind: z.enum(["scores", "comparison", "terms"]), judged: z.boolean() })),
  })
  .openapi("Assignment");

const Marked = z.object({
  text: z.string(),
  marks: z.array(z.object({ span: z.tuple([z.number(), z.number()]).nullable() })).describe("One for each term."),
});

const Concealed = z.array(z.string()).describe("The text before, between and after its terms.");

const Common = {
  passage: z.boolean().describe("Its texts are cut from a document."),
  judgement: judgementSchema.nullable().describe("With the sides as this rater sees them."),
};

export const RatingItem = z
  .discriminatedUnion("kind", [
    z.object({
      kind: z.literal("comparison"),
      source: z.string(),
      a: Concealed,
      b: Concealed,
      final: z.boolean().describe("The rater has begun the term checks, so it can no longer be changed."),
      ...Common,
    }),
    z.object({
      kind: z.enum(["scores", "terms"]),
      source: Marked,
      references: z.array(Marked),
      output: z.string(),
      terms: z.array(z.object({ source: z.string(), targets: z.array(z.string()) })),
      ...Common,
    }),
  ])
  .openapi("RatingItem");

export type Assignment = z.infer<typeof Assignment>;
export type RatingItem = z.infer<typeof RatingItem>;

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
