import { z } from "@hono/zod-openapi";
import { TermsQuery, TermView } from "./analysis.ts";
import { BoardQuery } from "./boards.ts";
import { blankable, MetricId, Reason } from "./fields.ts";

const MOST_VARIANTS = 50;

export const VariantsQuery = TermsQuery.pick({ page: true }).extend({
  q: TermsQuery.shape.q.describe("Text in the term or in the rendering."),
});

const Form = z
  .string()
  .trim()
  .max(300, "Use at most 300 characters.")
  .refine((form) => /[\p{L}\p{N}]/u.test(form), "It must have a letter or a digit.")
  .refine((form) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(form), "Use one line, with no control characters.");

const Picks = z
  .array(z.strictObject({ term: z.string().max(2000).describe("Its id, or as it is written."), form: Form }))
  .max(MOST_VARIANTS, `Choose at most ${MOST_VARIANTS} at a time.`)
  .optional();

const Choice = z.strictObject({
  version: z.number().int().min(1).describe("As the list gave it. If there is a newer one, the call gets a 409."),
  variants: Picks.describe("The forms to accept. Give these, `ruledOut` or both."),
  ruledOut: Picks.describe("The false matches to rule out, each as an output writes it."),
});

export const PreviewRequest = Choice.extend({
  ...BoardQuery.shape,
  metric: blankable(MetricId).describe("By default the official one if it is a term metric, or else CoTERM⁺ flexible."),
}).openapi("VariantPreviewRequest");

export const Acceptance = Choice.extend({
  label: blankable(Reason).describe("Needed on a closed test set, whose boards then show it."),
}).openapi("VariantAcceptance");

const Variant = z.object({ term: z.string(), source: z.string(), form: z.string() });

export const VariantList = z
  .object({
    version: z.number().describe("The newest."),
    behind: z.array(z.string()).describe("The conditions that are left out, since their boards show an earlier one."),
    pooled: z.number().describe("How many outputs were counted, over all conditions."),
    leftOut: TermView.shape.leftOut,
    exact: TermView.shape.exact,
    teams: z.number().describe("How many teams those are from. The baselines count as one."),
    total: z.number().describe("On all pages."),
    page: z.number(),
    pages: z.number(),
    candidates: z.array(
      Variant.extend({
        q: z.number(),
        count: z.number().describe("How often it stands in the term's place."),
        outputs: z.number(),
        teams: z.number(),
        targets: z.array(z.string()).describe("The forms that the term lists now."),
        examples: TermView.shape.examples,
      }),
    ),
  })
  .openapi("VariantList");

export const Standing = z.object({
  score: z.number().nullable().describe("Null where the scope has nothing for the metric to score."),
  rank: z.number().nullable().describe("Null with no score, or while flagged."),
});

export const VariantPreview = z
  .object({
    version: z.number(),
    condition: z.string(),
    metric: z.string(),
    officialMetric: z.string(),
    metrics: z.array(z.string()),
    systems: z.enum(["all", "primary"]),
    scope: z.enum(["live", "final"]),
    holdout: z.number(),
    variants: z.array(
      Variant.extend({
        preferred: z.boolean().describe("The references use it most, so it would be the preferred form."),
      }),
    ),
    ruledOut: z.array(
      Variant.extend({
        inReferences: z
          .number()
          .describe("How many occurrences the references have only in these words. They stay due."),
      }),
    ),
    entries: z.array(
      z.object({
        submission: z.string(),
        team: z.string(),
        system: z.string(),
        gained: z.number().describe("How many more occurrences it would match, in this scope. Fewer are negative."),
        before: Standing,
        after: Standing,
      }),
    ),
  })
  .openapi("VariantPreview");

export const Accepted = z
  .object({ version: z.number().describe("The new one."), variants: z.array(Variant), ruledOut: z.array(Variant) })
  .openapi("AcceptedVariants");

export type VariantsQuery = z.infer<typeof VariantsQuery>;
export type Choice = z.infer<typeof Choice>;
export type PreviewRequest = z.infer<typeof PreviewRequest>;
export type Acceptance = z.infer<typeof Acceptance>;
export type VariantList = z.infer<typeof VariantList>;
export type VariantPreview = z.infer<typeof VariantPreview>;
export type Accepted = z.infer<typeof Accepted>;
