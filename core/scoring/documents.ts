/**
 * Measures a metric on whole documents. The counts of a joined text are not the sum of its segments' counts, so a row
 * holds only for the very segments that were joined, and begins with a key that names them. Each document has a row.
 * A document that the holdout cuts has a second, for its live segments alone.
 */
import { hash } from "../base/hash.ts";
import type { Segment } from "../base/test-set.ts";
import type { DocumentUnits, SegmentContext, Setup } from "../metrics/metric.ts";
import type { Selection } from "../metrics/selection.ts";
import { type Cells, type Matrix, matrixOfRows } from "../statistics/matrix.ts";

/** A translation is cut here, to bound the memory. That is five times the longest reference that is measured. */
const MOST_OUTPUT_CHARACTERS = 1_000_000;

const KEY_WIDTH = 2;

/** The key is the index of the first segment, and a hash of them all. */
const keyOf = (segments: readonly number[]): number[] => [segments[0], hash(segments.join())];

interface Held {
  index: number;
  segment: Segment;
  lines: readonly string[];
}

/** The matrices of several outputs, while their rows are measured. It holds the texts of one document at a time. */
export class DocumentRows {
  readonly #setup: Setup;
  readonly #units: DocumentUnits;
  readonly #live?: ReadonlySet<number>;
  readonly #cells: number[][];
  #held: Held[] = [];

  constructor(setup: Setup, units: DocumentUnits, outputs: number, live?: readonly number[]) {
    this.#setup = setup;
    this.#units = units;
    this.#live = live && new Set(live);
    this.#cells = Array.from({ length: outputs }, () => []);
  }

  /** Takes the next segment. After a document's last, it yields the number of characters in each piece of work. */
  *add(index: number, segment: Segment, lines: readonly string[]): Generator<number> {
    const document = this.#held;
    document.push({ index, segment, lines });
    if (this.#setup.outline.segments.at(index + 1)?.doc === segment.doc) return;
    this.#held = [];
    yield* this.#measure(document);
    const live = document.filter((each) => this.#live?.has(each.index));
    if (live.length > 0 && live.length < document.length) yield* this.#measure(live);
  }

  of(output: number): Cells {
    return Float64Array.from(this.#cells[output]);
  }

  *#measure(held: Held[]): Generator<number> {
    const { units } = this.#units.joins;
    const first = held[0].segment;
    const references = first.references.map((_, place) =>
      held.map(({ segment }) => segment.references[place]).join("\n"),
    );
    const item: SegmentContext = { setup: this.#setup, segment: { ...first, references, terms: [] } };
    const key = keyOf(held.map(({ index }) => index));
    for (const [place, cells] of this.#cells.entries()) {
      const joined = held.map(({ lines }) => lines[place]).join("\n");
      const output = joined.slice(0, MOST_OUTPUT_CHARACTERS);
      cells.push(...key, ...units.measure({ item, output }).slice(0, units.width));
      yield output.length + references[0].length;
    }
  }
}

/** Groups the chosen segments by document, in order. */
export function documentsIn({ outline, segments }: Selection): number[][] {
  return [...Map.groupBy(segments, (segment) => outline.segments[segment].doc).values()];
}

/** Gives a row for each of `documentsIn`, or nothing if one was not measured with just those segments. */
export function documentMatrix({ joins }: DocumentUnits, cells: Cells, selection: Selection): Matrix | undefined {
  const { width } = joins.units;
  const starts = new Map<string, number>();
  for (let at = 0; at < cells.length; at += KEY_WIDTH + width) {
    starts.set(cells.subarray(at, at + KEY_WIDTH).join(), at + KEY_WIDTH);
  }
  const rows: number[][] = [];
  for (const document of documentsIn(selection)) {
    const start = starts.get(keyOf(document).join());
    if (start === undefined) return undefined;
    rows.push([...cells.subarray(start, start + width)]);
  }
  return matrixOfRows(rows);
}
