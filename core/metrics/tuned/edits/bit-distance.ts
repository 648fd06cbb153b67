import { scratch } from "../scratch.ts";
import type { Beam } from "./beam.ts";
import { BLOCK, type Reference, type Words } from "./reference.ts";

/*
 * The edit distance within the beam, 32 cells at a time, by Myers's bit vectors (1999).
 *
 * Bit vectors cannot say that a cell is out of bounds, and need not. Between two cells of the beam, a cheapest
 * path without matches can always keep inside it. So it is enough to strike out the matches that leave the beam.
 */

const SCRATCH = { rises: scratch(Int32Array), falls: scratch(Int32Array) };

export function bitDistance(words: Words, reference: Reference, beam: Beam): number {
  const { blocks, places } = reference;
  // Where the current row rises by one from the cell on its left, and where it falls by one.
  const rises = SCRATCH.rises(blocks);
  const falls = SCRATCH.falls(blocks);
  for (let block = 0; block < blocks; block++) {
    rises[block] = -1;
    falls[block] = 0;
  }
  for (let row = 1, fromAbove = 0, toAbove = beam.to(0); row <= words.length; row++) {
    const from = beam.from(row);
    const to = beam.to(row);
    // Place p in the reference is column p + 1, and a match there comes from column p of the row above.
    const firstMatch = Math.max(from - 1, fromAbove);
    const endOfMatches = Math.min(to - 1, toAbove);
    // Whether the cell to the left of a block is one more, or one less, than the cell above it.
    let grewBefore = 1;
    let shrankBefore = 0;
    for (let block = (Math.max(from - 1, 0) / BLOCK) | 0; block * BLOCK < to - 1; block++) {
      const inBeam = bitsFrom(firstMatch - block * BLOCK) & ~bitsFrom(endOfMatches - block * BLOCK);
      const matches = (places[words[row - 1] * blocks + block] & inBeam) | shrankBefore;
      const rose = rises[block];
      const sameAsDiagonal = ((((matches & rose) + rose) | 0) ^ rose) | matches | falls[block];
      const grew = falls[block] | ~(sameAsDiagonal | rose);
      const shrank = rose & sameAsDiagonal;
      const grewOnLeft = (grew << 1) | grewBefore;
      rises[block] = (shrank << 1) | shrankBefore | ~(sameAsDiagonal | grewOnLeft);
      falls[block] = grewOnLeft & sameAsDiagonal;
      grewBefore = grew >>> (BLOCK - 1);
      shrankBefore = shrank >>> (BLOCK - 1);
    }
    fromAbove = from;
    toAbove = to;
  }
  return words.length + climb(rises, falls, reference);
}

/** How much the current row's last cell exceeds its first. */
function climb(rises: Int32Array, falls: Int32Array, { blocks, words }: Reference): number {
  let total = 0;
  for (let block = 0; block < blocks; block++) {
    const inUse = ~bitsFrom(words.length - block * BLOCK);
    total += countBits(rises[block] & inUse) - countBits(falls[block] & inUse);
  }
  return total;
}

function bitsFrom(bit: number): number {
  return bit >= BLOCK ? 0 : -1 << Math.max(bit, 0);
}

function countBits(bits: number): number {
  let count = 0;
  for (let left = bits; left !== 0; left &= (left - 1) | 0) count++;
  return count;
}
