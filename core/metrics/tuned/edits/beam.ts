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

  /** Exclusive. */
  to(row: number): number {
    return row === 0
      ? this.#columns
      : Math.min(Math.floor(row * this.#slope) + this.#halfWidth, row + this.#highest + 1, this.#columns);
  }
}
