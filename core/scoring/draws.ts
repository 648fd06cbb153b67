import { Draw } from "./draw.ts";

export const RESAMPLES = 1000;
/** The resamples take 6.5 KB for each row. */
const MOST_ROWS_KEPT = 1200;

export type Resample = Pick<Draw, "counts" | "rows" | "size">;

/**
 * The resamples of one seed. They depend on the number of rows alone, so those of small tables are kept for the next
 * output. That starts when they are asked for again, so that a single output pays nothing for it.
 */
export class Draws {
  readonly #seed: number;
  readonly #asked = new Set<number>();
  readonly #kept = new Map<number, Resample[]>();
  #room = MOST_ROWS_KEPT;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Each holds until the next is taken. */
  of(rows: number): Iterable<Resample> {
    return this.#kept.get(rows) ?? this.#draw(rows);
  }

  *#draw(height: number): Generator<Resample> {
    const keeps = this.#asked.has(height) && height <= this.#room;
    this.#asked.add(height);
    if (keeps) this.#room -= height;
    const draw = new Draw(height, this.#seed);
    const kept: Resample[] = [];
    for (let resample = 0; resample < RESAMPLES; resample++) {
      draw.next();
      const { counts, rows, size } = draw;
      if (keeps) kept.push({ counts: counts.slice(), rows: rows.slice(0, size), size });
      yield { counts, rows, size };
    }
    if (keeps) this.#kept.set(height, kept);
  }
}
