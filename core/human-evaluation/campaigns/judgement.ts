import * as z from "zod";

/** `scores` asks for scores, `comparison` for comparisons, and `terms` for comparisons and then for term checks. */
export const PROTOCOLS = ["scores", "comparison", "terms"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const score = z.int().min(1).max(5);

/** One rater's answer to one item, whose `kind` it has. */
export const judgementSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("scores"),
    overall: score,
    /** The two term scores are null exactly where the segment has no term. */
    rigid: score.nullable(),
    flexible: score.nullable(),
  }),
  z.strictObject({
    kind: z.literal("comparison"),
    /** As stored, `a` is the item's first output and `b` its second, on whichever side the rater saw them. */
    better: z.enum(["a", "b", "equal"]),
  }),
  z.strictObject({
    kind: z.literal("terms"),
    /** One for each of the segment's occurrences. */
    correct: z.array(z.boolean()),
  }),
]);

export type Judgement = z.infer<typeof judgementSchema>;
