import { pace, type Steps } from "../../../base/steps.ts";
import { align } from "./alignment.ts";
import { Beam } from "./beam.ts";
import { bitDistance } from "./bit-distance.ts";
import { greatestGain, lowestDistance } from "./bounds.ts";
import type { Reference, Words } from "./reference.ts";
import { applyShift, byPreference, listShifts } from "./shifts.ts";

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
export function* searchEdits(output: string, reference: Reference): Steps<Edits> {
  let words = reference.number(output);
  const beam = new Beam(words.length, reference.words.length);
  const floor = lowestDistance(words, reference);
  const isStepDone = pace(ROWS_PER_STEP);
  let distance = bitDistance(words, reference, beam);
  let shifts = 0;

  for (let triesLeft = MOST_TRIED; distance > floor; shifts++) {
    const alignment = align(words, reference.words, new Beam(words.length, reference.words.length, distance));
    const candidates = listShifts(words, reference.words, alignment, triesLeft);
    if (isStepDone(ALIGNMENT_ROW * words.length)) yield;
    triesLeft -= candidates.length;
    if (triesLeft <= 0) break;

    // In this order, a shift must gain more than every one before it.
    candidates.sort(byPreference);
    const isBounded = beam.holds(distance);
    let best = words;
    let lowest = distance;
    for (let index = 0; index < candidates.length && lowest > floor; index++) {
      const shift = candidates[index];
      if (index > 0 && byPreference(shift, candidates[index - 1]) === 0) continue;
      if (isBounded && distance - greatestGain(words, shift) >= lowest) continue;
      const trial = applyShift(words, shift);
      const after = bitDistance(trial, reference, beam);
      if (after < lowest) {
        best = trial;
        lowest = after;
      }
      if (isStepDone(words.length)) yield;
    }
    if (best === words) break;
    words = best;
    distance = lowest;
  }
  return { shifts, words, distance };
}
