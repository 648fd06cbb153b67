/** What a term bank holds: candidates with their figures, and the organiser's verdicts on them. */
import type { Span } from "../base/test-set.ts";

export const MOST_EXAMPLES = 3;
/** A source, a target or one of their forms may be this long. */
export const TERM_CHARACTERS = 500;
/** One call to the API may upload this many candidates. */
export const CANDIDATES_PER_CALL = 500;

/** An example is a sentence pair in which a candidate stands, with the candidate's span on each side. */
export interface Example {
  source: string;
  target: string;
  sourceSpan: Span;
  targetSpan: Span;
}

/** A candidate is a source phrase and a target phrase that were aligned. Their inflections count as one. */
export interface Candidate {
  /** `source` and `target` are the commonest forms. */
  source: string;
  target: string;
  frequency: number;
  q: number;
  dice: number;
  /** These list all the forms that were seen, commonest first. */
  sourceForms: string[];
  targetForms: string[];
  /** There are at most `MOST_EXAMPLES`. */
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
