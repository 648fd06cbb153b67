import { functionWords, termsInOutput, termsOfSegment } from "../metrics/found-terms.ts";
import type { Comparison, Item, Metric, Setup } from "../metrics/metric.ts";
import type { Steps } from "../steps.ts";
import { judge } from "../terms/judge.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import type { Measurement } from "./measurement.ts";
import { pace } from "./pace.ts";
import type { Lines } from "./read-once.ts";

const CHARACTERS_PER_STEP = 10_000;
/** What a segment costs however short it is, in characters. */
const OVERHEAD = 20;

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

  const measured = metrics.flatMap(({ id, units }) => ("measure" in units ? [{ id, units }] : []));
  const judgesTerms = explainable || metrics.some(({ kind }) => kind === "term");
  const measurements = outputs.map(
    (): Measurement => ({
      statistics: new Map(measured.map(({ id, units }) => [id, new Float64Array(units.width * segments.length)])),
      outcomes: [],
    }),
  );
  const preferredForms = new PreferredForms(langs);
  const isStepDone = pace(CHARACTERS_PER_STEP);

  for (const [index, segment] of segments.entries()) {
    const item: Item = { setup, segment };
    const terms = judgesTerms && segment.terms.length > 0 ? termsOfSegment(item) : undefined;
    if (terms) preferredForms.add(segment.terms, terms);
    for (const [system, { statistics, outcomes }] of measurements.entries()) {
      const comparison: Comparison = { item, output: outputs[system].at(index) ?? "" };
      const characters = segment.references.reduce(
        (sum, { length }) => sum + length,
        OVERHEAD + comparison.output.length,
      );
      if (judgesTerms) outcomes.push(terms ? judge(terms, termsInOutput(comparison), functionWords(setup)) : []);
      if (terms && isStepDone(characters)) yield;
      for (const { id, units } of measured) {
        const row = units.measure(comparison);
        statistics.get(id)?.set("next" in row ? yield* row : row, index * units.width);
        if (isStepDone(characters)) yield;
      }
    }
  }

  const preferredKeys = preferredForms.keys();
  for (const measurement of measurements) markPreferred(measurement, preferredKeys);
  return measurements;
}

export function markPreferred({ outcomes }: Measurement, preferredKeys: readonly string[]): void {
  for (const [index, outcome] of outcomes.flat().entries()) {
    if (outcome.kind === "matched") outcome.preferred = outcome.rendering === preferredKeys[index];
  }
}
