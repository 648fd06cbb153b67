import { functionWords, termsInOutput, termsOfSegment } from "../metrics/found-terms.ts";
import type { Comparison, Item, Metric, SegmentUnits, Setup } from "../metrics/metric.ts";
import type { Steps } from "../steps.ts";
import { judge } from "../terms/judge.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import type { Measurement } from "./measurement.ts";
import { pace } from "./pace.ts";
import type { Lines } from "./read-once.ts";

const CHARACTERS_PER_STEP = 10_000;
/** What a segment costs however short it is, in characters. */
const OVERHEAD = 20;

/** A metric that measures text, with its table for each output. */
interface Measured {
  id: string;
  units: SegmentUnits;
  tables: Float64Array[];
}

interface Translation {
  output: string;
  /** Indices of outputs. */
  systems: number[];
}

/** Goes segment by segment, so that all outputs share the work on a reference, and none of it has to be kept. */
export function* measure(
  setup: Setup,
  metrics: readonly Metric[],
  outputs: readonly Lines[],
  explainable = false,
): Steps<Measurement[]> {
  const { segments, langs } = setup.testSet;
  const uneven = outputs.find(({ length }) => length !== segments.length);
  if (uneven) throw new RangeError(`An output has ${uneven.length} segments, and its test set ${segments.length}.`);

  const measured = metrics.flatMap(({ id, units }): Measured[] =>
    "measure" in units
      ? [{ id, units, tables: outputs.map(() => new Float64Array(units.width * segments.length)) }]
      : [],
  );
  const judgesTerms = explainable || metrics.some(({ kind }) => kind === "term");
  const measurements = outputs.map(
    (_, system): Measurement => ({
      statistics: new Map(measured.map(({ id, tables }) => [id, tables[system]])),
      outcomes: [],
    }),
  );
  const preferredForms = new PreferredForms(langs);
  const isStepDone = pace(CHARACTERS_PER_STEP);

  for (let index = 0; index < segments.length; index++) {
    const segment = segments[index];
    const item: Item = { setup, segment };
    const terms = judgesTerms && segment.terms.length > 0 ? termsOfSegment(item) : undefined;
    if (terms) preferredForms.add(segment.terms, terms);
    const overhead = segment.references.reduce((sum, { length }) => sum + length, OVERHEAD);
    for (const { output, systems } of translationsOf(outputs, index)) {
      const comparison: Comparison = { item, output };
      if (judgesTerms) {
        const outcomes = terms ? judge(terms, termsInOutput(comparison), functionWords(setup)) : [];
        for (const system of systems) measurements[system].outcomes.push(outcomes);
      }
      if (terms && isStepDone(overhead + output.length)) yield;
      for (const { units, tables } of measured) {
        const row = units.measure(comparison);
        writeRow("next" in row ? yield* row : row, index, tables, systems);
        if (isStepDone(overhead + output.length)) yield;
      }
    }
  }

  const preferredKeys = preferredForms.keys();
  for (const measurement of measurements) markPreferred(measurement, preferredKeys);
  return measurements;
}

/** The distinct translations of a segment, each with the systems that gave it. */
function translationsOf(outputs: readonly Lines[], segment: number): Iterable<Translation> {
  const translations = new Map<string, Translation>();
  for (let system = 0; system < outputs.length; system++) {
    const output = outputs[system].at(segment) ?? "";
    const known = translations.get(output);
    if (known) known.systems.push(system);
    else translations.set(output, { output, systems: [system] });
  }
  return translations.values();
}

function writeRow(row: readonly number[], segment: number, tables: Float64Array[], systems: number[]): void {
  for (let index = 0; index < systems.length; index++) {
    const cells = tables[systems[index]];
    for (let column = 0; column < row.length; column++) cells[segment * row.length + column] = row[column];
  }
}

export function markPreferred({ outcomes }: Measurement, preferredKeys: readonly string[]): void {
  for (const [index, outcome] of outcomes.flat().entries()) {
    if (outcome.kind === "matched") outcome.preferred = outcome.rendering === preferredKeys[index];
  }
}
