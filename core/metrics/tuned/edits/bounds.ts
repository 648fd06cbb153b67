// What shifts can gain at most. Most searches end, and most shifts are passed over, without a distance being computed.

import { scratch } from "../scratch.ts";
import type { Reference, Words } from "./reference.ts";
import { landingOf, type Shift } from "./shifts.ts";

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
