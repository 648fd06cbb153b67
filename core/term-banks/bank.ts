import type { Span } from "../base/test-set.ts";

export const MOST_EXAMPLES = 3;
/** Of a source, a target or one of their forms. */
export const TERM_CHARACTERS = 500;
/** Of an upload. */
export const CANDIDATES_PER_CALL = 500;

/** A sentence pair in which a candidate stands, and where. */
export interface Example {
  source: string;
  target: string;
  sourceSpan: Span;
  targetSpan: Span;
}

/** A source phrase and a target phrase that were aligned, with their inflections counted as one. */
export interface Candidate {
  /** The commonest form. */
  source: string;
  target: string;
  frequency: number;
  q: number;
  dice: number;
  /** The forms that were seen, commonest first. */
  sourceForms: string[];
  targetForms: string[];
  /** At most `MOST_EXAMPLES`. */
  examples: Example[];
}

/** `targetTypes` is how many different targets the pair's source is aligned to, and `sourceTypes` the reverse. */
export function qValue(pairFrequency: number, targetTypes: number, sourceTypes: number): number {
  return pairFrequency / (targetTypes + sourceTypes);
}

/** The frequencies of the source and the target count only where they are aligned. */
export function dice(pairFrequency: number, sourceFrequency: number, targetFrequency: number): number {
  return (2 * pairFrequency) / (sourceFrequency + targetFrequency);
}

/** `general` is a right translation that is no term of the field. Only `term` counts as approved. */
export const CANDIDATE_VERDICTS = ["term", "general", "wrong"] as const;

export type CandidateVerdict = (typeof CANDIDATE_VERDICTS)[number];

export const BANK_FORMATS = ["csv", "tbx"] as const;

export type BankFormat = (typeof BANK_FORMATS)[number];
