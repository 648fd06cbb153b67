import type { Steps } from "../base/steps.ts";
import type { Segment } from "../base/test-set.ts";
import type { Languages } from "../language/language.ts";
import type { TokenizerName } from "../language/tokenizers.ts";
import type { Matching } from "../terms/form-index.ts";
import type { Outline } from "./outline.ts";
import type { Selection } from "./selection.ts";

export interface ScoringSettings {
  matching: Matching;
  tokenizer: TokenizerName;
}

// Work is shared at three levels, by passing these objects to functions made with `once`.

/** A setup lives as long as its scorer. */
export interface Setup {
  outline: Outline;
  languages: Languages;
  settings: ScoringSettings;
}

/** A segment's context lives while that segment of every output is measured, so what they share can be kept with it. */
export interface SegmentContext {
  setup: Setup;
  segment: Segment;
}

/** A comparison lives while one translation of a segment is measured, for all the outputs that have it. */
export interface Comparison {
  item: SegmentContext;
  output: string;
}

/** The unit is the segment, and its row is measured from the text and stored. */
export interface SegmentUnits {
  width: number;
  /** Every number is a count, which takes half the memory. */
  areCounts?: boolean;
  /** The first `width` numbers are copied at once, so the array may be used again. */
  measure(comparison: Comparison): readonly number[];
}

/** The same, where one segment can take long. */
export interface SlowSegmentUnits {
  width: number;
  measureInSteps(comparison: Comparison): Steps<readonly number[]>;
}

/** The unit is the document. Its segments are joined, and measured as one segment of another metric. */
export interface DocumentUnits {
  unit: "document";
  joins: Metric & { units: SegmentUnits };
}

/** The rows are derived from stored outcomes. Every output of a test set must get the same units in the same order. */
export interface OutcomeUnits {
  /** What a row stands for. Terms come in the order of `termsOf`, and their documents in that of `inDocuments`. */
  unit: "segment" | "term" | "term in document";
  derive(selection: Selection): Iterable<readonly number[]>;
}

/** A table of units, a sum and a formula. Subsets and resamples only change which rows are summed. */
export interface Metric {
  id: string;
  name: string;
  kind: "generic" | "term";
  higherIsBetter: boolean;
  /** False for a diagnostic, which cannot be a board's official metric. */
  canRank: boolean;
  /** One plain sentence for visitors. */
  summary: string;
  /** Raise it with any change that can alter a score. */
  version: number;
  /** It compares the output with a reference, so it is absent from a test set that has none. */
  needsReferences?: boolean;
  /** Why a test set cannot support the metric, if it cannot. The reason quotes nothing hidden. */
  whyAbsent?(setup: Setup): string | undefined;
  /** Every setting that changes the number, for the signature. */
  settings(setup: Setup): Record<string, string | number>;
  units: SegmentUnits | SlowSegmentUnits | DocumentUnits | OutcomeUnits;
  /** The score, from the sum of each column. NaN says that the rows hold nothing to score. */
  formula(sums: ArrayLike<number>): number;
}
