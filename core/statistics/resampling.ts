/**
 * The bootstrap's inner loops. Many columns stand in several tables, as all of chrF's do in chrF++, so each distinct
 * column is kept and summed once. The columns lie in panels of eight: a panel's row is as long as a cache line, and its
 * sums stay in registers. A row that was drawn is read once and multiplied by its count, and the others are skipped.
 */
import type { Matrix } from "./matrix.ts";

const PANEL = 8;
/** No panel has more rows, as it would take 8 GB. Masking with it shows the compiler that no index overflows. */
const LAST_ROW = 2 ** 27 - 1;

/** The distinct columns of tables that have the same number of rows. */
export class ColumnSums {
  readonly rows: number;
  count = 0;
  readonly #panels: Float64Array[] = [];
  #sums = new Float64Array(0);

  constructor(rows: number) {
    this.rows = rows;
  }

  /** Gives the place of each of the table's columns among the sums. The table itself is not kept. */
  add({ width, cells }: Matrix): Int32Array {
    const column = new Float64Array(this.rows);
    const places = Int32Array.from({ length: width }, (_, index) => {
      for (let row = 0; row < column.length; row++) column[row] = cells[row * width + index];
      for (let place = 0; place < this.count; place++) if (this.#holds(place, column)) return place;
      return this.#append(column);
    });
    this.#sums = new Float64Array(this.#panels.length * PANEL);
    return places;
  }

  /** Sums each column over the rows of a resample. The next call overwrites the result. */
  sum(draw: Draw): Float64Array {
    const panels = this.#panels;
    for (let index = 0; index < panels.length; index++) sumPanel(panels[index], draw, this.#sums, index * PANEL);
    return this.#sums;
  }

  #holds(place: number, column: Float64Array): boolean {
    const panel = this.#panels[Math.floor(place / PANEL)];
    let row = 0;
    while (row < this.rows && panel[row * PANEL + (place % PANEL)] === column[row]) row++;
    return row === this.rows;
  }

  #append(column: Float64Array): number {
    if (this.count % PANEL === 0) this.#panels.push(new Float64Array(this.rows * PANEL));
    const panel = this.#panels[this.#panels.length - 1];
    for (let row = 0; row < this.rows; row++) panel[row * PANEL + (this.count % PANEL)] = column[row];
    return this.count++;
  }
}

function sumPanel(panel: Float64Array, { counts, rows, size }: Draw, sums: Float64Array, at: number): void {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let e = 0;
  let f = 0;
  let g = 0;
  let h = 0;
  for (let index = 0; index < size; index++) {
    const row = rows[index];
    const count = counts[row];
    const start = (row & LAST_ROW) * PANEL;
    a += count * panel[start];
    b += count * panel[start + 1];
    c += count * panel[start + 2];
    d += count * panel[start + 3];
    e += count * panel[start + 4];
    f += count * panel[start + 5];
    g += count * panel[start + 6];
    h += count * panel[start + 7];
  }
  sums[at] = a;
  sums[at + 1] = b;
  sums[at + 2] = c;
  sums[at + 3] = d;
  sums[at + 4] = e;
  sums[at + 5] = f;
  sums[at + 6] = g;
  sums[at + 7] = h;
}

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
      // Add one if the count is positive. The processor could not predict a branch here.
      size += -counts[row] >>> 31;
    }
    this.size = size;
  }
}
