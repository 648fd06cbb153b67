/** The word edit distance of TER, within the band of the table that sacreBLEU visits. */
import { Vocabulary } from "./vocabulary.ts";

/**
 * Gives an array that is used again and again, because allocating one costs more than aligning two sentences does.
 * It has at least the length asked for, and holds whatever was left in it. Never keep it across a pause.
 */
export function scratch<Cells extends { length: number }>(
  Type: new (length: number) => Cells,
): (length: number) => Cells {
  let cells = new Type(0);
  return (length) => {
    if (cells.length < length) cells = new Type(length);
    return cells;
  };
}

/** A text as the ids of its words in one reference. Other words all get 0, since no distance tells them apart. */
export type Words = number[];

/** A block has a bit for each of this many neighbouring places in the reference. */
export const BLOCK = 32;

/** A reference with its words numbered, ready to be compared with any number of outputs. */
export class Reference {
  readonly words: Words;
  readonly blocks: number;
  /** For each id, its blocks: a bit is set where the reference has that word. */
  readonly places: Int32Array;
  readonly #vocabulary: Vocabulary;

  constructor(text: string) {
    this.#vocabulary = new Vocabulary(text.length);
    this.words = this.number(text, true);
    this.blocks = Math.ceil(this.words.length / BLOCK);
    this.places = new Int32Array((this.#vocabulary.size + 1) * this.blocks);
    for (let place = 0; place < this.words.length; place++) {
      this.places[this.words[place] * this.blocks + Math.floor(place / BLOCK)] |= 1 << (place % BLOCK);
    }
  }

  number(text: string, learns = false): Words {
    const { cells, length } = this.#vocabulary.readWords(text, learns);
    return cells.slice(0, length);
  }
}

const HALF_WIDTH = 25;

/**
 * The cells of the edit table that sacreBLEU's TER visits: a band round the line from corner to corner. Row i
 * stands for the output's first i words, and column j for the reference's first j. Row 0 is whole.
 */
export class Beam {
  /** No row after the first has more cells. */
  readonly width: number;
  readonly #difference: number;
  readonly #columns: number;
  readonly #slope: number;
  readonly #halfWidth: number;
  /** The least and the greatest value of column minus row. */
  readonly #lowest: number;
  readonly #highest: number;

  /** Where the distance is known, the beam narrows to the diagonals that a path of that cost can reach. */
  constructor(outputLength: number, referenceLength: number, distance = outputLength + referenceLength) {
    const detour = (distance - Math.abs(outputLength - referenceLength)) >> 1;
    this.#lowest = Math.min(referenceLength - outputLength, 0) - detour;
    this.#highest = Math.max(referenceLength - outputLength, 0) + detour;
    this.#columns = referenceLength + 1;
    this.#difference = Math.abs(outputLength - referenceLength);
    this.#slope = outputLength === 0 ? 1 : referenceLength / outputLength;
    // A steep band is widened, so that each row touches the next.
    this.#halfWidth = HALF_WIDTH + (this.#slope > 2 * HALF_WIDTH ? Math.ceil(this.#slope / 2) : 0);
    this.width = Math.min(2 * this.#halfWidth, this.#columns);
  }

  /** Whether every path of this cost keeps inside, so that no cheaper one was missed. */
  holds(distance: number): boolean {
    // A path that strays k cells from the line needs at least 2k insertions and deletions, less the difference.
    return distance + this.#difference < 2 * (HALF_WIDTH - 1);
  }

  from(row: number): number {
    return Math.max(Math.floor(row * this.#slope) - this.#halfWidth, row + this.#lowest, 0);
  }

  /** Gives the column after the row's last. */
  to(row: number): number {
    return row === 0
      ? this.#columns
      : Math.min(Math.floor(row * this.#slope) + this.#halfWidth, row + this.#highest + 1, this.#columns);
  }
}

const UNREACHABLE = 2 ** 29;

// These are the moves by which a cell can be reached. Ties go to the first of these, as in Tercom, and decide which shifts are tried.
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

/*
 * The edit distance within the beam, 32 cells at a time, by Myers's bit vectors (1999).
 *
 * Bit vectors cannot say that a cell is out of bounds, and need not. Between two cells of the beam, a cheapest
 * path without matches can always keep inside it. So it is enough to strike out the matches that leave the beam.
 */

const BIT_VECTORS = { rises: scratch(Int32Array), falls: scratch(Int32Array) };

export function bitDistance(words: Words, reference: Reference, beam: Beam): number {
  const { blocks, places } = reference;
  // Where the current row rises by one from the cell on its left, and where it falls by one.
  const rises = BIT_VECTORS.rises(blocks);
  const falls = BIT_VECTORS.falls(blocks);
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
