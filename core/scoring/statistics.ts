import type { Steps } from "../base/steps.ts";
import type { Comparison, Metric, SegmentUnits, SlowSegmentUnits } from "../metrics/metric.ts";
import type { Cells } from "../statistics/table.ts";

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
      if ("derive" in units) continue;
      const Type = "areCounts" in units && units.areCounts ? Uint32Array : Float64Array;
      const tables = Array.from({ length: outputs }, () => new Type(units.width * segments));
      this.#all.push({ id, units, tables });
      if ("measure" in units) this.#quick.push({ id, units, tables });
      else this.#slow.push({ id, units, tables });
    }
    this.metricCount = this.#all.length;
    this.takesSteps = this.#slow.length > 0;
  }

  /** By the metric's id. */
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
