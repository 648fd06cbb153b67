import { pace } from "../../scoring/pace.ts";
import type { Steps } from "../../steps.ts";
import { align } from "./alignment.ts";
import { Beam } from "./beam.ts";
import { bitDistance } from "./bit-distance.ts";
import type { Reference, Words } from "./reference.ts";
import { applyShift, isPreferred, listShifts, type Shift } from "./shifts.ts";

/** sacreBLEU ends the search with the round that brings the shifts tried to this many, and discards that round. */
const MOST_TRIED = 1000;
const ROWS_PER_STEP = 25_000;
/** What a row of an alignment costs, in rows of a bit-parallel distance. */
const ALIGNMENT_ROW = 10;

export interface Edits {
  shifts: number;
  /** The ids of the output's words, after the shifts. */
  words: Words;
  /** The insertions, deletions and replacements that are still needed then. */
  distance: number;
}

/** TER's greedy search: make the shift that lowers the edit distance most, until none lowers it. */
export function* searchEdits(output: readonly string[], reference: Reference): Steps<Edits> {
  let words = reference.number(output);
  let trial: Words = new Uint16Array(words.length);
  const beam = new Beam(words.length, reference.words.length);
  const isStepDone = pace(ROWS_PER_STEP);

  for (let shifts = 0, triesLeft = MOST_TRIED; ; shifts++) {
    const alignment = align(words, reference.words, beam);
    const { distance } = alignment;
    const candidates = listShifts(words, reference.words, alignment, triesLeft);
    if (isStepDone(ALIGNMENT_ROW * words.length)) yield;
    triesLeft -= candidates.length;
    if (triesLeft <= 0) return { shifts, words, distance };

    let best: Shift | undefined;
    let lowest = distance;
    for (const shift of candidates) {
      const after = bitDistance(applyShift(words, shift, trial), reference, beam);
      if (after < lowest || (after === lowest && best && isPreferred(shift, best))) [best, lowest] = [shift, after];
      if (isStepDone(words.length)) yield;
    }
    if (!best) return { shifts, words, distance };
    [words, trial] = [applyShift(words, best, trial), words];
  }
}
