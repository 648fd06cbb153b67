import { Refusal, type Warning } from "../base/refusal.ts";
import type { Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import type { TokenizerData } from "../language/tokenizers/registry.ts";
import type { Metric, ScoringSettings, Setup } from "../metrics/metric.ts";
import { findMetric, METRICS } from "../metrics/registry.ts";
import type { Selection } from "../metrics/selection.ts";
import { bootstrap, seedOf } from "./bootstrap.ts";
import { Draws } from "./draws.ts";
import { type Explanation, explain } from "./explain.ts";
import { measure } from "./measure.ts";
import type { Measurement } from "./measurement.ts";
import type { Lines } from "./read-once.ts";
import { detectStuffing } from "./stuffing.ts";
import { scoredTables } from "./tables.ts";

export { hasStemmer } from "../language/stemmer.ts";
export { MATCHINGS, type Matching } from "../terms/form-index.ts";
export type { Explanation, Measurement, ScoringSettings };

export interface ScorerOptions extends TokenizerData {
  /** The ids of the metrics to score. The default is all of them. */
  metrics?: readonly string[];
  /** Judges the terms even if no metric needs it, for `explain` and `warnings`. */
  explainable?: boolean;
}

/** Wherever `segments` is taken, it holds the indices of a subset, and defaults to the whole test set. */
export interface Scorer {
  /** For each metric that was asked for and that the test set supports. */
  signatures: Record<string, string>;
  /** For each other metric that was asked for, the reason. It quotes nothing hidden. */
  absent: Record<string, string>;
  measure(outputs: readonly Lines[]): Steps<Measurement[]>;
  /** Makes room as it goes, by emptying the texts of the very test set that it was given. It then measures no more. */
  measureLast(outputs: readonly Lines[]): Steps<Measurement[]>;
  /** A metric with nothing to score in the segments is left out. */
  scores(measurement: Measurement, segments?: readonly number[]): Record<string, number>;
  /** For each metric of `scores`, its score on each bootstrap resample. All outputs get the same resamples. */
  resamples(measurement: Measurement, segments?: readonly number[]): Steps<Record<string, Float32Array>>;
  /** Safe to show to the team while the test set is hidden. */
  warnings(measurement: Measurement, segments?: readonly number[]): Warning[];
  /** Gives the references away. It needs a term metric, or `explainable`. */
  explain(measurement: Measurement): Explanation;
}

/** Cheap: the text is not read until `measure` runs. */
export function createScorer(testSet: TestSet, settings: ScoringSettings, options: ScorerOptions = {}): Scorer {
  const setup: Setup = { testSet, settings, japaneseDictionary: options.japaneseDictionary };
  const metrics: Metric[] = [];
  const absent: Record<string, string> = {};
  for (const metric of chooseMetrics(options.metrics)) {
    const reason = metric.whyAbsent?.(setup);
    if (reason) absent[metric.id] = reason;
    else metrics.push(metric);
  }

  const all = [...testSet.segments.keys()];
  function select({ outcomes }: Measurement, segments?: readonly number[]): Selection {
    const chosen = segments && new Set(segments);
    return { setup, outcomes, segments: chosen ? all.filter((index) => chosen.has(index)) : all };
  }

  let draws: Draws | undefined;
  let hasTexts = true;
  function requireTexts(): void {
    if (!hasTexts) throw new Error("This scorer has emptied its texts.");
  }

  return {
    signatures: Object.fromEntries(metrics.map((metric) => [metric.id, signatureOf(metric, setup)])),
    absent,
    measure(outputs) {
      requireTexts();
      return measure(setup, metrics, outputs, { explainable: options.explainable });
    },
    *measureLast(outputs) {
      requireTexts();
      draws ??= new Draws(yield* seedOf(testSet));
      hasTexts = false;
      return yield* measure(setup, metrics, outputs, { explainable: options.explainable, emptiesTexts: true });
    },
    scores: (measurement, segments) =>
      Object.fromEntries(
        scoredTables(metrics, measurement, select(measurement, segments)).map(({ metric, score }) => [
          metric.id,
          score,
        ]),
      ),
    *resamples(measurement, segments) {
      draws ??= new Draws(yield* seedOf(testSet));
      const found: Record<string, Float32Array> = {};
      // In turn, so that the outcomes grouped by term and the columns of the segments are never held at once.
      for (const group of Map.groupBy(metrics, hasRowPerSegment).values()) {
        Object.assign(found, yield* bootstrap(scoredTables(group, measurement, select(measurement, segments)), draws));
      }
      return Object.fromEntries(metrics.filter(({ id }) => id in found).map(({ id }) => [id, found[id]]));
    },
    warnings: (measurement, segments) => detectStuffing(select(measurement, segments)),
    explain: (measurement) => explain(select(measurement)),
  };
}

function hasRowPerSegment({ units }: Metric): boolean {
  return !("derive" in units) || units.unit === "segment";
}

function chooseMetrics(ids?: readonly string[]): readonly Metric[] {
  if (!ids) return METRICS;
  const unknown = ids.find((id) => !findMetric(id));
  if (unknown !== undefined) {
    const known = METRICS.map(({ id }) => id).join(", ");
    throw new Refusal({ code: "unknown_metric", message: `There is no metric "${unknown}". Choose from ${known}.` });
  }
  return METRICS.filter(({ id }) => ids.includes(id));
}

function signatureOf(metric: Metric, setup: Setup): string {
  return Object.entries({ ...metric.settings(setup), version: `termboard-${metric.version}` })
    .map(([key, value]) => `${key}:${value}`)
    .join("|");
}
