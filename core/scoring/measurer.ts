import { Pool } from "../base/pool.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Segment } from "../base/test-set.ts";
import type { Comparison, Item, Metric, SegmentUnits, Setup, SlowSegmentUnits } from "../metrics/metric.ts";
import { termsInOutput, termsOfSegment } from "../metrics/term-metric.ts";
import type { Cells } from "../statistics/table.ts";
import { StemIndex, StemLog, type Stems, stemsOf } from "../terms/cooccurrence.ts";
import { type Judgement, judge } from "../terms/judge.ts";
import { Locator, Notes } from "../terms/locator.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import type { SegmentTerms } from "../terms/segment-terms.ts";
import { LONGEST_SENTENCE } from "../terms/sentence.ts";
import type { Measurement } from "./measurement.ts";

const CHARACTERS_PER_STEP = 10_000;
/** However short a segment is, it costs as much as this many characters. */
const OVERHEAD = 20;
/** Locating one miss costs as much as measuring this many characters. */
const LOCATING_COST = 1000;

/**
 * Measures any number of outputs, one segment at a time. All the outputs share the work on a segment's references, and
 * no text is kept once its segment is done. So a test set and its outputs can be streamed through it.
 */
export class Measurer {
  readonly #setup: Setup;
  readonly #judgesTerms: boolean;
  readonly #statistics: Statistics;
  readonly #measurements: Measurement[];
  readonly #preferredForms: PreferredForms;
  readonly #sourceStems = new StemLog();
  /** There is one for each output, if terms are judged. */
  readonly #notes: Notes[];
  readonly #pool = new Pool();
  readonly #isStepDone = pace(CHARACTERS_PER_STEP);
  #added = 0;

  constructor(setup: Setup, metrics: readonly Metric[], outputs: number, judgesTerms: boolean) {
    this.#setup = setup;
    this.#judgesTerms = judgesTerms;
    this.#statistics = new Statistics(metrics, outputs, setup.outline.segments.length);
    this.#measurements = Array.from({ length: outputs }, (_, output) => ({
      statistics: this.#statistics.of(output),
      outcomes: [],
    }));
    this.#notes = judgesTerms ? this.#measurements.map(() => new Notes()) : [];
    this.#preferredForms = new PreferredForms(setup.outline.langs);
  }

  /** Takes the next segment, and each output's line for it. */
  *add(segment: Segment, lines: readonly string[]): Steps<void> {
    const index = this.#added++;
    const { languages } = this.#setup;
    const statistics = this.#statistics;
    const item: Item = { setup: this.#setup, segment };
    const terms = this.#judgesTerms && segment.terms.length > 0 ? termsOfSegment(item) : undefined;
    if (terms) this.#preferredForms.add(segment.terms, terms);
    const isSentence = this.#judgesTerms && segment.source.length <= LONGEST_SENTENCE;
    if (isSentence && !this.#sourceStems.isFull)
      this.#sourceStems.add(stemsOf(index, terms?.sourceTokens ?? languages.source.tokenize(segment.source)));
    const judged: (Judgement & { stems: Stems })[] = [];
    const overhead = segment.references.reduce((sum, { length }) => sum + length, OVERHEAD);
    for (let output = 0; output < lines.length; output++) {
      // A translation is measured once, however many outputs have it.
      const first = lines.indexOf(lines[output]);
      const comparison: Comparison = { item, output: lines[output] };
      const work = overhead + comparison.output.length;
      if (this.#judgesTerms) {
        judged[first] ??= this.#judge(
          comparison,
          index,
          terms,
          isSentence && comparison.output.length <= LONGEST_SENTENCE,
        );
        this.#measurements[output].outcomes.push(judged[first].outcomes);
        this.#notes[output].add(judged[first].stems, judged[first].sentence);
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
  }

  /** The stems are for the locator, which learns from sentences without terms too. */
  #judge(
    comparison: Comparison,
    index: number,
    terms: SegmentTerms | undefined,
    isSentence: boolean,
  ): Judgement & { stems: Stems } {
    const { target } = this.#setup.languages;
    if (!terms) return { outcomes: [], stems: stemsOf(index, isSentence ? target.tokenize(comparison.output) : []) };
    const output = termsInOutput(comparison);
    return { ...judge(terms, output, this.#pool), stems: stemsOf(index, isSentence ? output.tokens : []) };
  }

  /** Gives each output's measurement, once every segment has been added. */
  *finish(): Steps<Measurement[]> {
    const { length } = this.#setup.outline.segments;
    if (this.#added !== length) throw new RangeError(`${this.#added} of ${length} segments were measured.`);
    const sourceIndex = new StemIndex(this.#sourceStems);
    for (const [output, notes] of this.#notes.entries()) {
      if (notes.sentences.size === 0) continue;
      const { outcomes } = this.#measurements[output];
      const locator = new Locator(sourceIndex, notes, this.#setup.languages.target.functionWords);
      for (const [segment, located] of locator.locate(this.#pool)) {
        outcomes[segment] = outcomes[segment].map((outcome, occurrence) => located.get(occurrence) ?? outcome);
        if (this.#isStepDone(LOCATING_COST * located.size)) yield;
      }
    }
    const preferredKeys = this.#preferredForms.keys();
    for (const measurement of this.#measurements) markPreferred(measurement, preferredKeys);
    return this.#measurements;
  }
}

/** Marks the matches that have their occurrence's preferred form. `preferredKeys` has one key for each occurrence. */
export function markPreferred({ outcomes }: Measurement, preferredKeys: readonly string[]): void {
  let index = 0;
  for (const ofSegment of outcomes) {
    for (const outcome of ofSegment) {
      if (outcome.kind === "matched") outcome.preferred = outcome.rendering === preferredKeys[index];
      index++;
    }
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
