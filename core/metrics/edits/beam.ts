const HALF_WIDTH = 25;

/**
 * The cells of the edit table that sacreBLEU's TER visits: a band round the line from corner to corner. Row i
 * stands for the output's first i words, and column j for the reference's first j. Row 0 is whole.
 */
export class Beam {
  /** No row after the first has more cells. */
  readonly width: number;
  readonly #columns: number;
  readonly #slope: number;
  readonly #halfWidth: number;

  constructor(outputLength: number, referenceLength: number) {
    this.#columns = referenceLength + 1;
    this.#slope = outputLength === 0 ? 1 : referenceLength / outputLength;
    // A steep band is widened, so that each row touches the next.
    this.#halfWidth = HALF_WIDTH + (this.#slope > 2 * HALF_WIDTH ? Math.ceil(this.#slope / 2) : 0);
    this.width = Math.min(2 * this.#halfWidth, this.#columns);
  }

  from(row: number): number {
    return Math.max(Math.floor(row * this.#slope) - this.#halfWidth, 0);
  }

  /** Exclusive. */
  to(row: number): number {
    return row === 0 ? this.#columns : Math.min(Math.floor(row * this.#slope) + this.#halfWidth, this.#columns);
  }
}
