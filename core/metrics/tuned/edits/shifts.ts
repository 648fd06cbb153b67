import type { Alignment } from "./alignment.ts";
import type { Words } from "./reference.ts";

const LONGEST_SHIFT = 10;
/** Between a run's place in the output and its place in the reference. */
const FARTHEST_SHIFT = 50;

/** Takes `length` words from `start`, and puts them before the word at `target`. */
export interface Shift {
  start: number;
  length: number;
  target: number;
}

/**
 * The shifts that Tercom tries: a run of the output that the reference has too, and that is not wholly matched on
 * either side, moves to where the reference's run is aligned. Stops soon after `most`. Repeats are kept, since
 * they count towards sacreBLEU's limit.
 */
export function listShifts(words: Words, reference: Words, alignment: Alignment, most: number): Shift[] {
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
export function landingOf(words: Words, { start, length, target }: Shift): number {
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
