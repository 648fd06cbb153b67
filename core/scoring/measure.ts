import { Pool } from "../base/pool.ts";
import { pace, type Steps } from "../base/steps.ts";
import { functionWords, termsInOutput, termsOfSegment } from "../metrics/found-terms.ts";
import type { Comparison, Item, Metric, Setup } from "../metrics/metric.ts";
import { judge, pooled } from "../terms/judge.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import type { Measurement } from "./measurement.ts";
import type { Lines } from "./read-once.ts";
import { Statistics } from "./statistics.ts";

const CHARACTERS_PER_STEP = 10_000;
/** What a segment costs however short it is, in characters. */
const OVERHEAD = 20;

/** Goes segment by segment, so that all outputs share the work on a reference, and none of it has to be kept. */
export function* measure(
  setup: Setup,
  metrics: readonly Metric[],
  outputs: readonly Lines[],
  { explainable, emptiesTexts }: { explainable?: boolean; emptiesTexts?: boolean },
): Steps<Measurement[]> {
  const { segments, langs } = setup.testSet;
  const uneven = outputs.find(({ length }) => length !== segments.length);
  if (uneven) throw new RangeError(`An output has ${uneven.length} segments, and its test set ${segments.length}.`);

  const statistics = new Statistics(metrics, outputs.length, segments.length);
  const measurements = outputs.map((_, system): Measurement => ({ statistics: statistics.of(system), outcomes: [] }));
  const judgesTerms = explainable || metrics.some(({ kind }) => kind === "term");
  const preferredForms = new PreferredForms(langs);
  const pool = new Pool();
  const isStepDone = pace(CHARACTERS_PER_STEP);

  for (let index = 0; index < segments.length; index++) {
    const segment = segments[index];
    const item: Item = { setup, segment };
    const terms = judgesTerms && segment.terms.length > 0 ? termsOfSegment(item) : undefined;
    if (terms) preferredForms.add(segment.terms, terms);
    const overhead = segment.references.reduce((sum, { length }) => sum + length, OVERHEAD);
    const lines = outputs.map((output) => output.at(index) ?? "");
    for (let system = 0; system < lines.length; system++) {
      // A translation is measured once, however many systems gave it.
      const first = lines.indexOf(lines[system]);
      if (first < system) {
        if (judgesTerms) measurements[system].outcomes.push(measurements[first].outcomes[index]);
        statistics.copy(index, first, system);
        continue;
      }
      const comparison: Comparison = { item, output: lines[system] };
      const work = overhead + comparison.output.length;
      if (judgesTerms) {
        const outcomes = terms ? judge(terms, termsInOutput(comparison), functionWords(setup)) : [];
        measurements[system].outcomes.push(pooled(outcomes, pool));
        if (isStepDone(work)) yield;
      }
      statistics.measure(comparison, index, system);
      if (isStepDone(work * statistics.metricCount)) yield;
      if (statistics.takesSteps) yield* statistics.measureInSteps(comparison, index, system);
    }
    if (emptiesTexts) Object.assign(segment, { source: "", references: [] });
  }

  const preferredKeys = preferredForms.keys();
  for (const measurement of measurements) markPreferred(measurement, preferredKeys);
  return measurements;
}

export function markPreferred({ outcomes }: Measurement, preferredKeys: readonly string[]): void {
  let index = 0;
  for (const ofSegment of outcomes) {
    for (const outcome of ofSegment) {
      if (outcome.kind === "matched") outcome.preferred = outcome.rendering === preferredKeys[index];
      index++;
    }
  }
}
