/** A resample: as many rows as there are, drawn with replacement by SplitMix32, and kept as a count for each. */
export class Draw {
  /** How often each row was drawn. */
  readonly counts: Int32Array;
  /** The first `size` are the rows that were drawn at all, in order. That is about 63% of them. */
  readonly rows: Int32Array;
  size = 0;
  #state: number;

  constructor(rows: number, seed: number) {
    this.counts = new Int32Array(rows);
    this.rows = new Int32Array(rows);
    this.#state = seed;
  }

  /** Becomes the next resample. */
  next(): void {
    const { counts, rows } = this;
    const { length } = counts;
    const scale = length * 2 ** -32;
    let state = this.#state | 0;
    counts.fill(0);
    for (let index = 0; index < length; index++) {
      state = (state + 0x9e3779b9) | 0;
      let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
      bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
      counts[(((bits ^ (bits >>> 15)) >>> 0) * scale) | 0]++;
    }
    this.#state = state;

    let size = 0;
    for (let row = 0; row < length; row++) {
      rows[size] = row;
      // One more if the count is positive. A branch here could not be predicted.
      size += -counts[row] >>> 31;
    }
    this.size = size;
  }
}
