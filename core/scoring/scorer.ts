import { hash } from "../base/hash.ts";
import { Refusal, type Warning } from "../base/refusal.ts";
import type { Steps } from "../base/steps.ts";
import type { Langs, TestSet } from "../base/test-set.ts";
import { type Evidence, evidenceOf } from "../flags/evidence.ts";
import { FLAGS, FLAGS_VERSION, warningOf } from "../flags/flags.ts";
import type { Languages } from "../language/language.ts";
import { coverageOf } from "../language/morphology.ts";
import type { Metric, ScoringSettings, Setup } from "../metrics/metric.ts";
import { outlineOf } from "../metrics/outline.ts";
import { findMetric, METRIC_VERSIONS, METRICS } from "../metrics/registry.ts";
import type { Selection } from "../metrics/selection.ts";
import { bootstrap, type ScoredMatrix } from "../statistics/bootstrap.ts";
import { type Matrix, matrixOfRows, rowsAt, sumColumns } from "../statistics/matrix.ts";
import { MATCHER_VERSION } from "../terms/matcher.ts";
import { documentMatrix } from "./documents.ts";
import type { Measurement } from "./measurement.ts";
import { Measurer } from "./measurer.ts";
import { type Explanation, explain } from "./tally.ts";

export interface ScorerOptions {
  /** The ids of the metrics to score. The default is all of them. With generic ones alone, no flag is looked for. */
  metrics?: readonly string[];
  /** Judges the terms even if no metric needs it, for `explain` and `warnings`. */
  explainable?: boolean;
  /**
   * The indices of a subset that will be scored too, such as the segments that are not held out. A metric on whole
   * documents has no score for any other subset that cuts a document.
   */
  live?: readonly number[];
}

/**
 * A scorer that holds no text: its caller streams the segments through a `Measurer`.
 * Wherever `segments` is taken, it holds the indices of a subset, and defaults to the whole test set.
 */
export interface StreamingScorer {
  /** The signature of each metric that was asked for and that the test set supports. */
  signatures: Record<string, string>;
  /** Why each other metric that was asked for is left out. The reason quotes nothing hidden. */
  absent: Record<string, string>;
  startMeasuring(outputs: number): Measurer;
  /** A metric with nothing to score in the segments is left out. */
  scores(measurement: Measurement, segments?: readonly number[]): Record<string, number>;
  /** For each metric of `scores`, its score on each bootstrap resample. All outputs get the same resamples. */
  resamples(measurement: Measurement, segments?: readonly number[]): Steps<Record<string, Float32Array>>;
  /**
   * Gives the output's flags, which are safe to show to the team while the test set is hidden. They rest on all the
   * segments, so that they say nothing of which ones are held out.
   */
  warnings(measurement: Measurement): Warning[];
  /** Gives the grounds for `warnings`. This gives the references away. */
  evidence(measurement: Measurement): Evidence;
  /** This gives the references away. It needs a term metric, or `explainable`. */
  explain(measurement: Measurement): Explanation;
}

/** A scorer for a test set and outputs that are in memory. */
export interface Scorer extends StreamingScorer {
  /** Each output has a line for each segment. */
  measure(outputs: readonly (readonly string[])[]): Steps<Measurement[]>;
}

const NO_REFERENCES = "The test set has no references to compare an output with.";

export function createStreamingScorer(setup: Setup, options: ScorerOptions = {}): StreamingScorer {
  const { outline } = setup;
  const metrics: Metric[] = [];
  const absent: Record<string, string> = {};
  for (const metric of chooseMetrics(options.metrics)) {
    const reason = metric.needsReferences && outline.references === 0 ? NO_REFERENCES : metric.whyAbsent?.(setup);
    if (reason) absent[metric.id] = reason;
    else metrics.push(metric);
  }
  const judges = options.explainable || !options.metrics || metrics.some(({ kind }) => kind === "term");

  const all = [...outline.segments.keys()];
  function select({ outcomes }: Measurement, segments?: readonly number[]): Selection {
    const chosen = segments && new Set(segments);
    return { outline, outcomes, segments: chosen ? all.filter((index) => chosen.has(index)) : all };
  }

  return {
    signatures: Object.fromEntries(metrics.map((metric) => [metric.id, signatureOf(metric, setup)])),
    absent,
    startMeasuring: (outputs) => new Measurer(setup, metrics, outputs, judges, options.live),
    scores(measurement, segments) {
      const matrices = scoredMatrices(metrics, measurement, select(measurement, segments));
      return Object.fromEntries(matrices.map(({ id, score }) => [id, score]));
    },
    *resamples(measurement, segments) {
      const found: Record<string, Float32Array> = {};
      // The two groups go in turn, so that the outcomes by term and the columns by segment are never held at once.
      for (const group of Map.groupBy(metrics, hasRowPerSegment).values()) {
        const matrices = scoredMatrices(group, measurement, select(measurement, segments));
        Object.assign(found, yield* bootstrap(matrices, outline.seed));
      }
      return Object.fromEntries(metrics.filter(({ id }) => id in found).map(({ id }) => [id, found[id]]));
    },
    warnings(measurement) {
      const met = evidenceOf(measurement).signs.filter(({ isMet }) => isMet);
      return FLAGS.filter((flag) => met.some((sign) => sign.flag === flag)).map(warningOf);
    },
    evidence: evidenceOf,
    explain: (measurement) => explain(select(measurement)),
  };
}

export function createScorer(
  testSet: TestSet,
  languages: Languages,
  settings: ScoringSettings,
  options?: ScorerOptions,
): Scorer {
  const { segments } = testSet;
  const scorer = createStreamingScorer({ outline: outlineOf(testSet), languages, settings }, options);
  return {
    ...scorer,
    *measure(outputs) {
      const uneven = outputs.find(({ length }) => length !== segments.length);
      if (uneven) throw new RangeError(`An output has ${uneven.length} segments, and its test set ${segments.length}.`);
      const measurer = scorer.startMeasuring(outputs.length);
      for (const [index, segment] of segments.entries()) {
        yield* measurer.add(
          segment,
          outputs.map((lines) => lines[index]),
        );
      }
      return yield* measurer.finish();
    },
  };
}

function hasRowPerSegment({ units }: Metric): boolean {
  return !("unit" in units) || units.unit === "segment";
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

/** The matrix and the score of each metric that has something to score in the chosen segments. */
export function* scoredMatrices(
  metrics: readonly Metric[],
  measurement: Measurement,
  selection: Selection,
): Generator<ScoredMatrix> {
  const { segments, outcomes } = selection;
  const hasOutcomes = outcomes.length > 0 && segments.some((segment) => outcomes[segment].length > 0);
  for (const metric of metrics) {
    const matrix = metric.kind === "term" && !hasOutcomes ? undefined : matrixOf(metric, measurement, selection);
    if (!matrix?.cells.length) continue;
    const score = metric.formula(sumColumns(matrix));
    if (!Number.isNaN(score)) yield { ...matrix, id: metric.id, formula: metric.formula, score };
  }
}

export function matrixOf({ id, units }: Metric, { statistics }: Measurement, selection: Selection): Matrix | undefined {
  if ("derive" in units) return matrixOfRows(units.derive(selection));
  const cells = statistics.get(id);
  if (!cells) return undefined;
  if ("joins" in units) return documentMatrix(units, cells, selection);
  const { width } = units;
  if (cells.length === width * selection.segments.length) return { width, cells };
  return { width, cells: rowsAt(selection.segments, { width, cells }) };
}

/**
 * Tells when a language pair's stored results are out of date: it changes with a metric, the matcher, the flags or
 * either language.
 */
export function scoringVersionOf({ source, target }: Langs): string {
  const languages = [source, target].map((code) => coverageOf(code).version);
  return hash([MATCHER_VERSION, FLAGS_VERSION, METRIC_VERSIONS, ...languages].join()).toString(16);
}
