/** All that a rater is ever sent. Nothing here names a system, a submission, a segment, the seed or the campaign. */
import { z } from "@hono/zod-openapi";
import { judgementSchema } from "../../core/human-evaluation/campaigns/judgement.ts";
import { Time } from "./fields.ts";

export const ItemPath = z.object({ number: z.coerce.number().int().min(1).describe("In the rater's own order.") });

export const SavingQuery = z.object({
  givenAt: Time.optional().describe(
    "When the rater answered, by the server's clock. A later judgement is not replaced.",
  ),
});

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
