import { pace, type Steps } from "../base/steps.ts";
import type { Segment } from "../base/test-set.ts";
import type { Comparison, Metric, SegmentContext, SegmentUnits, Setup, SlowSegmentUnits } from "../metrics/metric.ts";
import type { Cells } from "../statistics/matrix.ts";
import { DocumentRows } from "./documents.ts";
import { type JudgedLine, Judging } from "./judging.ts";
import type { Measurement } from "./measurement.ts";

const CHARACTERS_PER_STEP = 10_000;
/** However short a segment is, it costs as much as this many characters. */
const OVERHEAD = 20;

/**
 * Measures any number of outputs, one segment at a time. All the outputs share the work on a segment's references, and
 * no text is kept once its document is done. So a test set and its outputs can be streamed through it.
 */
export class Measurer {
  readonly #setup: Setup;
  readonly #outputs: number;
  readonly #statistics: Statistics;
  readonly #documents: { id: string; rows: DocumentRows }[];
  readonly #judging?: Judging;
  readonly #isStepDone = pace(CHARACTERS_PER_STEP);
  #added = 0;

  constructor(setup: Setup, metrics: readonly Metric[], outputs: number, judges: boolean, live?: readonly number[]) {
    this.#setup = setup;
    this.#outputs = outputs;
    this.#statistics = new Statistics(metrics, outputs, setup.outline.segments.length);
    this.#documents = metrics.flatMap(({ id, units }) =>
      "joins" in units ? { id, rows: new DocumentRows(setup, units, outputs, live) } : [],
    );
    this.#judging = judges ? new Judging(setup, outputs) : undefined;
  }

  /** Takes the next segment, and each output's line for it. */
  *add(segment: Segment, lines: readonly string[]): Steps<void> {
    const index = this.#added++;
    const statistics = this.#statistics;
    const judging = this.#judging;
    const item: SegmentContext = { setup: this.#setup, segment };
    judging?.begin(item);
    const judged: JudgedLine[] = [];
    const overhead = segment.references.reduce((sum, { length }) => sum + length, OVERHEAD);
    for (let output = 0; output < lines.length; output++) {
      // A translation is measured once, however many outputs have it.
      const first = lines.indexOf(lines[output]);
      const comparison: Comparison = { item, output: lines[output] };
      const work = overhead + comparison.output.length;
      if (judging) {
        judged[first] ??= judging.judge(comparison);
        judging.add(output, comparison.output, judged[first]);
        if (this.#isStepDone(work)) yield;
      }
      if (first < output) {
        statistics.copy(index, first, output);
        continue;
      }
      statistics.measure(comparison, index, output);
      if (this.#isStepDone(work * statistics.metricCount)) yield;
      if (statistics.takesSteps) yield* statistics.measureInSteps(comparison, index, output);
    }
    for (const { rows } of this.#documents) {
      for (const work of rows.add(index, segment, lines)) if (this.#isStepDone(work)) yield;
    }
  }

  /** Gives each output's measurement, once every segment has been added. */
  *finish(): Steps<Measurement[]> {
    const { length } = this.#setup.outline.segments;
    if (this.#added !== length) throw new RangeError(`${this.#added} of ${length} segments were measured.`);
    const judged = this.#judging && (yield* this.#judging.finish());
    return Array.from({ length: this.#outputs }, (_, output) => ({
      statistics: new Map([
        ...this.#statistics.of(output),
        ...this.#documents.map(({ id, rows }) => [id, rows.of(output)] as const),
      ]),
      outcomes: [],
      ...judged?.[output],
    }));
  }
}

/** A metric that measures text, with its table for each output. */
interface Measured<Units = SegmentUnits | SlowSegmentUnits> {
  id: string;
  units: Units;
  tables: Cells[];
}

/** The tables of several outputs, while their rows are measured. */
export class Statistics {
  readonly metricCount: number;
  readonly takesSteps: boolean;
  readonly #all: Measured[] = [];
  readonly #quick: Measured<SegmentUnits>[] = [];
  readonly #slow: Measured<SlowSegmentUnits>[] = [];

  constructor(metrics: readonly Metric[], outputs: number, segments: number) {
    for (const { id, units } of metrics) {
      if ("unit" in units) continue;
      const Type = "areCounts" in units && units.areCounts ? Uint32Array : Float64Array;
      const tables = Array.from({ length: outputs }, () => new Type(units.width * segments));
      this.#all.push({ id, units, tables });
      if ("measure" in units) this.#quick.push({ id, units, tables });
      else this.#slow.push({ id, units, tables });
    }
    this.metricCount = this.#all.length;
    this.takesSteps = this.#slow.length > 0;
  }

  /** Gives one output's tables, by the metric's id. */
  of(output: number): Map<string, Cells> {
    return new Map(this.#all.map(({ id, tables }) => [id, tables[output]]));
  }

  measure(comparison: Comparison, segment: number, output: number): void {
    for (let index = 0; index < this.#quick.length; index++) {
      const { units, tables } = this.#quick[index];
      writeRow(units.measure(comparison), units.width, tables[output], segment);
    }
  }

  *measureInSteps(comparison: Comparison, segment: number, output: number): Steps<void> {
    for (let index = 0; index < this.#slow.length; index++) {
      const { units, tables } = this.#slow[index];
      writeRow(yield* units.measureInSteps(comparison), units.width, tables[output], segment);
    }
  }

  /** Gives one output the rows that another has for a segment. */
  copy(segment: number, from: number, to: number): void {
    for (let index = 0; index < this.#all.length; index++) {
      const { units, tables } = this.#all[index];
      const source = tables[from];
      const target = tables[to];
      const end = (segment + 1) * units.width;
      for (let cell = end - units.width; cell < end; cell++) target[cell] = source[cell];
    }
  }
}

function writeRow(row: readonly number[], width: number, cells: Cells, segment: number): void {
  for (let column = 0; column < width; column++) cells[segment * width + column] = row[column];
}
