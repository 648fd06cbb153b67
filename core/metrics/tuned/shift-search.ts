/** TER's search for shifts. It tries them in Tercom's order and within sacreBLEU's limits, and so finds the same ones. */
import { pace, type Steps } from "../../base/steps.ts";
import { type Alignment, align, Beam, bitDistance, type Reference, scratch, type Words } from "./edit-distance.ts";

/** sacreBLEU ends the search with the round that brings the shifts tried to this many, and discards that round. */
const MOST_TRIED = 1000;
const ROWS_PER_STEP = 25_000;
/** A row of an alignment costs as much as this many rows of a bit-parallel distance. */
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

const LONGEST_SHIFT = 10;
/** A run's place in the output is at most this far from its place in the reference. */
const FARTHEST_SHIFT = 50;

/** Takes `length` words from `start`, and puts them before the word at `target`. */
interface Shift {
  start: number;
  length: number;
  target: number;
}

/**
 * The shifts that Tercom tries: a run of the output that the reference has too, and that is not wholly matched on
 * either side, moves to where the reference's run is aligned. Stops soon after `most`. Repeats are kept, since
 * they count towards sacreBLEU's limit.
 */
function listShifts(words: Words, reference: Words, alignment: Alignment, most: number): Shift[] {
  const shifts: Shift[] = [];
  const starts = Math.min(words.length, reference.length + FARTHEST_SHIFT);
  for (let start = 0; start < starts && shifts.length < most; start++) {
    const end = Math.min(start + FARTHEST_SHIFT + 1, reference.length);
    for (let place = Math.max(start - FARTHEST_SHIFT, 0); place < end; place++) {
      if (words[start] !== reference[place]) continue;
      addShifts(shifts, start, place, commonRun(words, start, reference, place), alignment);
    }
  }
  return shifts;
}

function commonRun(words: Words, start: number, reference: Words, place: number): number {
  const longest = Math.min(LONGEST_SHIFT, words.length - start, reference.length - place);
  let length = 0;
  while (length < longest && words[start + length] === reference[place + length]) length++;
  return length;
}

function addShifts(shifts: Shift[], start: number, place: number, run: number, alignment: Alignment): void {
  const { reached, outputMatched, referenceMatched } = alignment;
  for (let length = 1, outputRight = 1, referenceRight = 1; length <= run; length++) {
    outputRight &= outputMatched[start + length - 1];
    referenceRight &= referenceMatched[place + length - 1];
    const isThereAlready = reached[place] > start && reached[place] <= start + length;
    if (outputRight || referenceRight || isThereAlready) continue;
    for (let before = place - 1, previous = -1; before < place + length; before++) {
      const target = before < 0 ? 0 : reached[before];
      if (target !== previous) shifts.push({ start, length, target });
      previous = target;
    }
  }
}

/** Of two shifts that gain the same, Tercom takes the longer, then the earlier, then the one with the earlier target. */
export function byPreference(shift: Shift, other: Shift): number {
  return other.length - shift.length || shift.start - other.start || shift.target - other.target;
}

/** Where the run starts once it is shifted. */
function landingOf(words: Words, { start, length, target }: Shift): number {
  // sacreBLEU counts a target inside the run, or at its end, among the words that are left without the run.
  return target > start + length ? target - length : Math.min(target, words.length - length);
}

export function applyShift(words: Words, shift: Shift): Words {
  const { start, length } = shift;
  const landing = landingOf(words, shift);
  const result = words.slice();
  for (let place = landing; place < start; place++) result[place + length] = words[place];
  for (let place = start; place < landing; place++) result[place] = words[place + length];
  for (let offset = 0; offset < length; offset++) result[landing + offset] = words[start + offset];
  return result;
}

// Two bounds say what shifts can gain. They end most searches, and rule out most shifts, with no distance computed.

const countsOf = scratch(Int32Array);

/** No order of the words has a lower distance: each word of the longer text that the other lacks costs an edit. */
export function lowestDistance(words: Words, reference: Reference): number {
  const { length } = reference.words;
  const unused = countsOf(length + 1).fill(0, 0, length + 1);
  for (let place = 0; place < length; place++) unused[reference.words[place]]++;
  let shared = 0;
  for (let place = 0; place < words.length; place++) if (unused[words[place]]-- > 0) shared++;
  return Math.max(words.length, length) - shared;
}

/**
 * A shift swaps two neighbouring runs, which deleting the shorter and inserting it again does too.
 * This holds only for a distance that the beam has not raised.
 */
export function greatestGain(words: Words, shift: Shift): number {
  return 2 * Math.min(shift.length, Math.abs(landingOf(words, shift) - shift.start));
}
