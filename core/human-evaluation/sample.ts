/**
 * What a campaign asks its raters, and the shape of their judgements. The sample is drawn once and holds copies of its
 * texts, so no later upload or version changes it. It is stored as JSON in this shape.
 */
import * as z from "zod";
import type { MarkedSegment } from "../analysis/marked-segment.ts";

/** `scores` asks for scores, `comparison` for comparisons, and `terms` for comparisons and then for term checks. */
export const PROTOCOLS = ["scores", "comparison", "terms"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

const score = z.int().min(1).max(5);

/** One rater's answer to one item. It has the same `kind` as the item. */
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
    /** There is one answer for each of the segment's occurrences. */
    correct: z.array(z.boolean()),
  }),
]);

export type Judgement = z.infer<typeof judgementSchema>;

export const SAMPLINGS = ["random", "differing"] as const;
export type Sampling = (typeof SAMPLINGS)[number];

/** A system, with its names as they were at the start. */
export interface SampledSystem {
  submission: string;
  team: string;
  system: string;
}

/** Its `outputs` are in the order of the sample's systems, and their marks hold the matcher's outcomes. */
export interface SampledSegment extends MarkedSegment {
  /** For each output, the text before, between and after its terms. Only a segment with comparisons has this. */
  concealed?: string[][];
  /** Some output's terms could not be concealed, so the segment has term checks but no comparisons. */
  uncompared?: boolean;
  /** If the texts are a passage of a document, this gives the index that each occurrence has in the whole document. */
  passage?: { occurrences: number[] };
}

/** One text that raters see, however many systems wrote it. */
export interface ShownOutput {
  /** The ids of the submissions that contain this text. There is at least one. */
  submissions: string[];
}

/** One screen of a rater's work: an output to score, two to compare, or one whose terms are checked. */
export interface Item {
  /** Its index among the sample's items, which judgements refer to. */
  id: number;
  kind: Judgement["kind"];
  /** An index into the sample's segments. */
  segment: number;
  /**
   * A comparison has two outputs, and any other item has one. A segment gets a comparison for every pair of texts that
   * differ once their terms are concealed. So if no comparison sets two systems against each other, they wrote the
   * same and tie in that segment, unless the segment is `uncompared`.
   */
  outputs: ShownOutput[];
  /** The positions of the raters who see it. All items of a segment have the same raters. */
  raters: number[];
}

export interface Sample {
  systems: SampledSystem[];
  /** The segments are in the test set's order. */
  segments: SampledSegment[];
  items: Item[];
  /** How many of the segments that were drawn give no comparison, since some output's terms could not be concealed. */
  uncompared?: number;
}

/** The indices of the systems that wrote an item's first output, or with `side` 1 its second. */
export function authorsOf({ systems }: Sample, { outputs }: Item, side = 0): number[] {
  return outputs[side].submissions.map((id) => systems.findIndex(({ submission }) => submission === id));
}

/** Says why a judgement does not fit an item, or gives undefined if it fits. */
export function whyInvalid({ segments }: Sample, item: Item, judgement: Judgement): string | undefined {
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
