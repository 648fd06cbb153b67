import { Beam } from "./beam.ts";

const UNREACHABLE = 2 ** 29;

// How a cell is best reached. Ties go to the first of these, as in Tercom, and decide which shifts are tried.
const PAIRED = 0;
const EXTRA = 1;
const OMITTED = 2;

/** A cheapest way to edit an output into a reference without shifts, within the beam. */
export class Alignment {
  readonly beam: Beam;
  /** For each word of the reference, how many of the output's words are used up once it is dealt with. */
  readonly reached: Int32Array;
  /** For each word of the reference, and of the output: 1 if it is matched, else 0. */
  readonly referenceMatched: Uint8Array;
  readonly outputMatched: Uint8Array;
  readonly #reference: Int32Array;
  readonly #costs: readonly number[] | undefined;
  /** The current row of the table. */
  readonly #cells: Int32Array;
  /** The move into each cell of the beam. */
  readonly #moves: Uint8Array;

  /** `costs` has the price of replacing or omitting each word of the reference. Any other edit costs 1. */
  constructor(outputLength: number, reference: Int32Array, costs?: readonly number[]) {
    this.beam = new Beam(outputLength, reference.length);
    this.reached = new Int32Array(reference.length);
    this.referenceMatched = new Uint8Array(reference.length);
    this.outputMatched = new Uint8Array(outputLength);
    this.#reference = reference;
    this.#costs = costs;
    this.#cells = new Int32Array(reference.length + 1);
    this.#moves = new Uint8Array(outputLength * this.beam.width);
  }

  /** Aligns the output, in its present order, and gives the cost. */
  update(words: Int32Array): number {
    const cells = this.#cells;
    cells[0] = 0;
    for (let column = 1; column < cells.length; column++) {
      cells[column] = cells[column - 1] + (this.#costs?.[column - 1] ?? 1);
    }
    for (let row = 1; row <= words.length; row++) this.#fillRow(row, words[row - 1]);
    this.#traceBack(words);
    return cells[cells.length - 1];
  }

  #fillRow(row: number, word: number): void {
    const [cells, moves, reference, costs] = [this.#cells, this.#moves, this.#reference, this.#costs];
    const from = this.beam.from(row);
    const to = this.beam.to(row);
    const toAbove = this.beam.to(row - 1);
    const start = (row - 1) * this.beam.width - from;
    let diagonal = from > this.beam.from(row - 1) ? cells[from - 1] : UNREACHABLE;
    let left = UNREACHABLE;
    for (let column = from; column < to; column++) {
      const above = column < toAbove ? cells[column] : UNREACHABLE;
      let best = above + 1;
      let move = EXTRA;
      if (column > 0) {
        const cost = costs ? costs[column - 1] : 1;
        const paired = reference[column - 1] === word ? diagonal : diagonal + cost;
        if (paired <= best) [best, move] = [paired, PAIRED];
        if (left + cost < best) [best, move] = [left + cost, OMITTED];
      }
      moves[start + column] = move;
      cells[column] = best;
      left = best;
      diagonal = above;
    }
  }

  #traceBack(words: Int32Array): void {
    for (let row = words.length, column = this.#reference.length; row > 0 || column > 0; ) {
      const move = row === 0 ? OMITTED : this.#moves[(row - 1) * this.beam.width + column - this.beam.from(row)];
      const matched = move === PAIRED && words[row - 1] === this.#reference[column - 1] ? 1 : 0;
      if (move !== EXTRA) {
        this.reached[--column] = row;
        this.referenceMatched[column] = matched;
      }
      if (move !== OMITTED) this.outputMatched[--row] = matched;
    }
  }
}
