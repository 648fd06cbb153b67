/**
 * The bootstrap's inner loop. Many columns stand in several tables, as all of chrF's do in chrF++, so each distinct
 * column is kept and summed once. Their lanes lie in panels of eight: a panel's row is as long as a cache line, and its
 * sums stay in registers. A row that was drawn is read once and multiplied by its count, and the others are skipped.
 */
import type { Table } from "../metrics/metric.ts";
import type { Resample } from "./draws.ts";
import { type Field, Lanes, unpack } from "./lanes.ts";

const PANEL = 8;
/** No panel has more rows, as it would take 8 GB. Masking with it shows the compiler that no index overflows. */
const LAST_ROW = 2 ** 27 - 1;

/** The distinct columns of tables that have the same number of rows. */
export class Columns {
  readonly rows: number;
  readonly lanes = new Lanes();
  readonly #fields: Field[] = [];
  readonly #panels: Float64Array[] = [];
  #laneSums = new Float64Array(0);
  #sums = new Float64Array(0);

  constructor(rows: number) {
    this.rows = rows;
  }

  /** Gives the place of each of the table's columns among the sums. The table itself is not kept. */
  add({ width, cells }: Table): Int32Array {
    const column = new Float64Array(this.rows);
    const places = Int32Array.from({ length: width }, (_, index) => {
      for (let row = 0; row < column.length; row++) column[row] = cells[row * width + index];
      const place = this.#fields.findIndex((field) => this.#holds(field, column));
      return place < 0 ? this.#append(column) : place;
    });
    this.#laneSums = new Float64Array(this.#panels.length * PANEL);
    this.#sums = new Float64Array(this.#fields.length);
    return places;
  }

  /** The next call overwrites the result. */
  sum(resample: Resample): Float64Array {
    const panels = this.#panels;
    const fields = this.#fields;
    const laneSums = this.#laneSums;
    for (let index = 0; index < panels.length; index++) sumPanel(panels[index], resample, laneSums, index * PANEL);
    for (let place = 0; place < fields.length; place++) {
      this.#sums[place] = unpack(fields[place], laneSums[fields[place].lane]);
    }
    return this.#sums;
  }

  #holds(field: Field, column: Float64Array): boolean {
    const panel = this.#panels[Math.floor(field.lane / PANEL)];
    let row = 0;
    while (row < this.rows && unpack(field, panel[row * PANEL + (field.lane % PANEL)]) === column[row]) row++;
    return row === this.rows;
  }

  #append(column: Float64Array): number {
    const field = this.lanes.fieldFor(column);
    if (field.lane === this.#panels.length * PANEL) this.#panels.push(new Float64Array(this.rows * PANEL));
    const panel = this.#panels[Math.floor(field.lane / PANEL)];
    for (let row = 0; row < this.rows; row++) panel[row * PANEL + (field.lane % PANEL)] += field.scale * column[row];
    return this.#fields.push(field) - 1;
  }
}

function sumPanel(panel: Float64Array, { counts, rows, size }: Resample, sums: Float64Array, at: number): void {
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
