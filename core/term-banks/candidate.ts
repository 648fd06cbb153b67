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
