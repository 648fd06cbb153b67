import * as z from "zod";
import { REASONS, type Reason } from "./doubts.ts";

/** A part of a whole, with the indices of a few segments in which that part is worst. */
const share = z.object({ part: z.number(), whole: z.number(), segments: z.array(z.number()) });

const reason = z.custom<Reason>((name) => typeof name === "string" && name in REASONS);

export const surveySchema = z.object({
  /** Of the lines, those that are far longer than their references, or than their source where there are none. */
  padded: share,
  /** Of the words that only a translation would have, those that a line shares with its own reference. */
  own: share,
  /** The same for the reference of the line before, which shows what is shared by chance. */
  chance: share,
  /** Of the words that a line shares with its reference, those that have neither of their neighbours there. */
  loose: share,
  /** Of the output's words that are no terms, those that the source has. */
  copied: share,
  /** The different words that the output has beside the terms, and those that the source has. */
  variety: share,
  /** Of the matches, those that count as pasted. */
  pasted: share,
  /** The number of occurrences that are due. */
  due: z.number(),
  doubtful: z.array(z.object({ segment: z.number(), occurrence: z.number(), reasons: z.array(reason) })),
  hasReferences: z.boolean(),
  language: z.object({ code: z.string(), share: z.number() }).optional(),
});

/** The counts from which an output's flags are decided. It has the same small size for any test set. */
export type Survey = z.infer<typeof surveySchema>;

export type Share = z.infer<typeof share>;
