import type { Reason } from "./doubts.ts";

/** A part of a whole, with the indices of a few segments in which that part is worst. */
export interface Share {
  part: number;
  whole: number;
  segments: number[];
}

/** The counts from which an output's flags are decided. It has the same small size for any test set. */
export interface Survey {
  /** Of the lines, those that are far longer than their references, or than their source where there are none. */
  padded: Share;
  /** Of the words that only a translation would have, those that a line shares with its own reference. */
  own: Share;
  /**
   * This counts as `own` does, but against the previous sampled segment's reference, to show what is shared by chance.
   */
  chance: Share;
  /** Of the words that a line shares with its reference, those that have neither of their neighbours there. */
  loose: Share;
  /** Of the output's words that are no terms, those that the source has. */
  copied: Share;
  /** The different words that the output has beside the terms, and those that the source has. */
  variety: Share;
  /** Of the matches, those that count as pasted. */
  pasted: Share;
  /** The number of occurrences that are due. */
  due: number;
  doubtful: { segment: number; occurrence: number; reasons: Reason[] }[];
  hasReferences: boolean;
  language?: { code: string; share: number };
}
