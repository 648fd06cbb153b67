import * as z from "zod";
import { TIERS } from "./form-index.ts";

/** Offsets count in the output as it was sent. A part of a compound has the span of the whole word. */
const span = z.tuple([z.number(), z.number()]);
/** This key is equal for the same rendering of a term: a listed form's folded tokens, or a wrong rendering's stems. */
const rendering = z.string();

const matched = z.object({
  kind: z.literal("matched"),
  tier: z.enum(TIERS),
  /** The accepted form that was matched, as it was listed. */
  form: z.string(),
  preferred: z.boolean(),
  rendering,
  span,
});

export const outcomeSchema = z.discriminatedUnion("kind", [
  matched,
  z.object({ kind: z.literal("wrong"), text: z.string(), rendering, span }),
  z.object({ kind: z.literal("forbidden"), text: z.string(), rendering, span }),
  // A term that only forbids is `avoided` where the output has none of its forbidden forms.
  z.object({ kind: z.enum(["omitted", "unknown", "avoided"]) }),
]);

/** What an output made of one occurrence. */
export type Outcome = z.infer<typeof outcomeSchema>;
