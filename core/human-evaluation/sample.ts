import * as z from "zod";
import type { MarkedSegment } from "../analysis/marked-segment.ts";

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

/** What a campaign asks. It is drawn once, with copies of its texts, so no later upload or version changes it. */

export const SAMPLINGS = ["random", "differing"] as const;
export type Sampling = (typeof SAMPLINGS)[number];

/** A system, with its names as they were at the start. */
export interface SampledSystem {
  submission: string;
  team: string;
  system: string;
}

/** Its `outputs` are in the order of the sample's systems, and their marks hold the matcher's verdicts. */
export interface SampledSegment extends MarkedSegment {
  /** Where outputs are compared: for each of them, the stretches of its text before, between and after its terms. */
  concealed?: string[][];
  /** Some output's terms could not be concealed, so it has term checks alone. */
  uncompared?: boolean;
  /** Where its texts are a passage of a document: the index that each of its occurrences has in the whole. */
  passage?: { occurrences: number[] };
}

/** One text that raters see, however many systems wrote it. */
export interface ShownOutput {
  /** The ids of the submissions that wrote it; at least one. */
  submissions: string[];
}

export interface Item {
  /** Its index among the sample's items, which judgements refer to. */
  id: number;
  kind: Judgement["kind"];
  /** An index into the sample's segments. */
  segment: number;
  /**
   * Two for a comparison, and otherwise one. A segment has a comparison for every pair of texts that differ once their
   * terms are concealed. So two systems that none of its comparisons sets against each other tie there, unasked,
   * unless the segment is `uncompared`.
   */
  outputs: ShownOutput[];
  /** The positions of the raters who see it. All items of a segment have the same. */
  raters: number[];
}

export interface Sample {
  systems: SampledSystem[];
  /** In the test set's order. */
  segments: SampledSegment[];
  items: Item[];
  /** How many of the segments that were drawn give no comparison, since some output's terms could not be concealed. */
  uncompared?: number;
}

/** Why a judgement cannot be the answer to an item, if it cannot. */
export function misfitOf({ segments }: Sample, item: Item, judgement: Judgement): string | undefined {
  if (judgement.kind !== item.kind) return `This item takes a judgement of the kind "${item.kind}".`;
  const due = segments[item.segment].occurrences.length;
  if (judgement.kind === "terms" && judgement.correct.length !== due) {
    return `This item takes one answer for each of its terms: ${due}, not ${judgement.correct.length}.`;
  }
  if (judgement.kind === "scores" && [judgement.rigid, judgement.flexible].some((score) => (score === null) !== !due)) {
    return due ? "This item needs both term scores." : "This segment has no term, so it takes no term scores.";
  }
  return undefined;
}
