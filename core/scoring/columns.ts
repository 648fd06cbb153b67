/**
 * The bootstrap's inner loop. Many columns stand in several tables, as all of chrF's do in chrF++, so each distinct
 * column is kept and summed once. They lie in panels of eight: a panel's row is as long as a cache line, and its
 * sums stay in registers. A row that was drawn is read once and multiplied by its count, and the others are skipped.
 */
import type { Table } from "../metrics/metric.ts";
import type { Draw } from "./draw.ts";

const PANEL = 8;

/** The distinct columns of tables that have the same number of rows. */
export class Columns {
  readonly rows: number;
  count = 0;
  readonly #panels: Float64Array[] = [];
  #sums = new Float64Array(0);

  constructor(rows: number) {
    this.rows = rows;
  }

  /** Gives the place of each of the table's columns among the sums. The table itself is not kept. */
  add(table: Table): Int32Array {
    return Int32Array.from({ length: table.width }, (_, column) => {
      for (let place = 0; place < this.count; place++) if (this.#holds(place, table, column)) return place;
      return this.#append(table, column);
    });
  }

  /** The next call overwrites the result. */
  sum(draw: Draw): Float64Array {
    const panels = this.#panels;
    for (let index = 0; index < panels.length; index++) sumPanel(panels[index], draw, this.#sums, index * PANEL);
    return this.#sums;
  }

  #holds(place: number, { width, cells }: Table, column: number): boolean {
    const panel = this.#panels[Math.floor(place / PANEL)];
    let row = 0;
    while (row < this.rows && panel[row * PANEL + (place % PANEL)] === cells[row * width + column]) row++;
    return row === this.rows;
  }

  #append({ width, cells }: Table, column: number): number {
    const lane = this.count % PANEL;
    if (lane === 0) {
      this.#panels.push(new Float64Array(this.rows * PANEL));
      this.#sums = new Float64Array(this.count + PANEL);
    }
    const panel = this.#panels[this.#panels.length - 1];
    for (let row = 0; row < this.rows; row++) panel[row * PANEL + lane] = cells[row * width + column];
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
    const start = row * PANEL;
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
