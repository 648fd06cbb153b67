/** Every integer below this is a double, so sums that stay below it are exact. */
const EXACT = 2 ** 53;

/** A column's part of a lane: its cells are multiplied by `scale`, and their sum is below `range`. */
export interface Field {
  lane: number;
  scale: number;
  /** A power of two, or infinite for a column that has its lane to itself. */
  range: number;
}

/**
 * Shares out lanes, which are columns of doubles. Counts are small, so two or three columns of them fit side by side in
 * the bits of one lane, and one addition sums them all.
 */
export class Lanes {
  /** For each lane, the product of its fields' ranges. */
  readonly #taken: number[] = [];

  get count(): number {
    return this.#taken.length;
  }

  fieldFor(column: Float64Array): Field {
    const range = rangeOf(column);
    let lane = this.#taken.findIndex((taken) => taken * range <= EXACT);
    if (lane < 0) lane = this.#taken.push(1) - 1;
    const scale = this.#taken[lane];
    this.#taken[lane] *= range;
    return { lane, scale, range };
  }
}

/** A column's cell or sum, from that of its lane. */
export function unpack({ scale, range }: Field, packed: number): number {
  if (range === Infinity) return packed;
  const upper = Math.floor(packed / scale);
  return upper - range * Math.floor(upper / range);
}

/** It allows for a resample that draws the greatest cell every time. */
function rangeOf(column: Float64Array): number {
  let greatest = 0;
  for (let row = 0; row < column.length; row++) {
    if (column[row] < 0 || !Number.isInteger(column[row])) return Infinity;
    greatest = Math.max(greatest, column[row]);
  }
  let range = 1;
  while (range <= greatest * column.length && range <= EXACT) range *= 2;
  return range <= EXACT ? range : Infinity;
}
