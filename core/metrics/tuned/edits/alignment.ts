import { scratch } from "../scratch.ts";
import type { Beam } from "./beam.ts";
import type { Words } from "./reference.ts";

const UNREACHABLE = 2 ** 29;

// How a cell is best reached. Ties go to the first of these, as in Tercom, and decide which shifts are tried.
const PAIRED = 0;
const EXTRA = 1;
const OMITTED = 2;

/** A cheapest way to edit an output into a reference without shifts. Its arrays hold until the next one is made. */
export interface Alignment {
  distance: number;
  /** For each word of the reference, how many of the output's words are used up once it is dealt with. */
  reached: Int32Array;
  /** For each word of the reference, and of the output: 1 if it is matched, else 0. */
  referenceMatched: Uint8Array;
  outputMatched: Uint8Array;
}

const SCRATCH = {
  cells: scratch(Int32Array),
  moves: scratch(Uint8Array),
  reached: scratch(Int32Array),
  referenceMatched: scratch(Uint8Array),
  outputMatched: scratch(Uint8Array),
};

/** `costs` has the price of replacing or omitting each word of the reference. Without it, every edit costs 1. */
export function align(words: Words, reference: Words, beam: Beam, costs?: readonly number[]): Alignment {
  const moves = SCRATCH.moves(words.length * beam.width);
  const distance = fillTable(words, reference, beam, moves, costs);
  const reached = SCRATCH.reached(reference.length);
  const referenceMatched = SCRATCH.referenceMatched(reference.length);
  const outputMatched = SCRATCH.outputMatched(words.length);
  for (let row = words.length, column = reference.length; row > 0 || column > 0; ) {
    const move = row === 0 ? OMITTED : moves[(row - 1) * beam.width + column - beam.from(row)];
    const matched = move === PAIRED && words[row - 1] === reference[column - 1] ? 1 : 0;
    if (move !== EXTRA) {
      reached[--column] = row;
      referenceMatched[column] = matched;
    }
    if (move !== OMITTED) outputMatched[--row] = matched;
  }
  return { distance, reached, referenceMatched, outputMatched };
}

/** Keeps one row of distances, and notes the move into each cell of the beam. Gives the last cell. */
function fillTable(words: Words, reference: Words, beam: Beam, moves: Uint8Array, costs?: readonly number[]): number {
  const cells = SCRATCH.cells(reference.length + 1);
  cells[0] = 0;
  for (let place = 0; place < reference.length; place++) cells[place + 1] = cells[place] + (costs ? costs[place] : 1);

  for (let row = 1; row <= words.length; row++) {
    const word = words[row - 1];
    const from = beam.from(row);
    const to = beam.to(row);
    const start = (row - 1) * beam.width - from;
    for (let column = beam.to(row - 1); column < to; column++) cells[column] = UNREACHABLE;
    let diagonal = from > beam.from(row - 1) ? cells[from - 1] : UNREACHABLE;
    let left = UNREACHABLE;
    if (from === 0) {
      diagonal = cells[0];
      left = ++cells[0];
      moves[start] = EXTRA;
    }
    for (let column = Math.max(from, 1); column < to; column++) {
      const cost = costs ? costs[column - 1] : 1;
      const paired = reference[column - 1] === word ? diagonal : diagonal + cost;
      diagonal = cells[column];
      const extra = diagonal + 1;
      left = Math.min(paired, extra, left + cost);
      cells[column] = left;
      moves[start + column] = left === paired ? PAIRED : left === extra ? EXTRA : OMITTED;
    }
  }
  return cells[reference.length];
}
