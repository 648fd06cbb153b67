/**
 * A slice is the segments, or the occurrences, that have one value of a label. It is scored from a measurement as if it
 * were a test set of its own.
 */
import { Refusal } from "../base/refusal.ts";
import type { Steps } from "../base/steps.ts";
import type { Labelled } from "../base/test-set.ts";
import { quote } from "../base/wording.ts";
import type { Metric } from "../metrics/metric.ts";
import type { Outline } from "../metrics/outline.ts";
import { METRICS } from "../metrics/registry.ts";
import type { Selection } from "../metrics/selection.ts";
import { bootstrap } from "../statistics/bootstrap.ts";
import type { Measurement } from "./measurement.ts";
import { scoredMatrices } from "./scorer.ts";

/** A bootstrap of fewer units would claim too much: with one, it finds every difference significant. */
export const FEWEST_UNITS = 10;

export interface Label {
  name: string;
  on: "segments" | "occurrences";
}

export interface SliceFacts {
  /** This is null for the slice of whatever lacks the label. */
  value: string | null;
  segments: number;
  occurrences: number;
}

export interface Slice {
  facts: SliceFacts;
  select(outcomes: Measurement["outcomes"]): Selection;
}

/** A label's name comes from a user, and could be "constructor". */
function labelValue({ labels }: Labelled, name: string): string | null {
  return labels && Object.hasOwn(labels, name) ? labels[name] : null;
}

function dividing(items: readonly Labelled[], on: Label["on"]): Label[] {
  const names = new Set(items.values().flatMap(({ labels = {} }) => Object.keys(labels)));
  return [...names].flatMap((name) =>
    items.some((item) => labelValue(item, name) !== labelValue(items[0], name)) ? { name, on } : [],
  );
}

/** Lists the labels that divide a test set into two slices or more. */
export function labelsOf({ segments }: Outline): Label[] {
  const occurrences = [...new Set(segments.values().flatMap(({ terms }) => terms))];
  return [...dividing(segments, "segments"), ...dividing(occurrences, "occurrences")];
}

export function requireLabel(labels: readonly Label[], name: string): Label {
  const label = labels.find((each) => each.name === name);
  if (label) return label;
  const cure =
    labels.length > 0
      ? `Choose from ${labels.map((each) => quote(each.name)).join(", ")}.`
      : 'Give its segments "labels" in Termboard JSONL, or domains in a file of documents (--docs).';
  throw new Refusal({ code: "unknown_label", message: `No label ${quote(name)} divides the test set. ${cure}` });
}

/** Gives those of these metrics that a label's slices have. An occurrence has an outcome, but no text of its own. */
export function metricsBy({ on }: Label, ids: readonly string[]): Metric[] {
  return METRICS.filter(({ id, units }) => ids.includes(id) && (on === "segments" || "derive" in units));
}

function segmentSlices(outline: Outline, name: string, scope: readonly number[]): Slice[] {
  const groups = Map.groupBy(scope, (index) => labelValue(outline.segments[index], name));
  return Array.from(groups, ([value, segments]) => {
    const occurrences = segments.reduce((sum, index) => sum + outline.segments[index].terms.length, 0);
    return {
      facts: { value, segments: segments.length, occurrences },
      select: (outcomes) => ({ outline, segments, outcomes }),
    };
  });
}

/** Each slice gets an outline of its own, with just its occurrences and the segments that have one. */
function occurrenceSlices(whole: Outline, name: string, scope: readonly number[]): Slice[] {
  const parts = scope.flatMap((segment) => {
    const { doc, terms, characters } = whole.segments[segment];
    const groups = Map.groupBy(terms.keys(), (place) => labelValue(terms[place], name));
    return Array.from(groups, ([value, places]) => ({
      value,
      segment,
      places,
      doc,
      characters,
      terms: places.map((place) => terms[place]),
    }));
  });
  const groups = Map.groupBy(parts, ({ value }) => value);
  return Array.from(groups, ([value, own]) => {
    const outline = { ...whole, segments: own };
    const segments = [...own.keys()];
    const occurrences = own.reduce((sum, { places }) => sum + places.length, 0);
    return {
      facts: { value, segments: own.length, occurrences },
      select: (all) => ({
        outline,
        segments,
        outcomes: all.length > 0 ? own.map(({ segment, places }) => places.map((place) => all[segment][place])) : [],
      }),
    };
  });
}

/** Divides the segments with the indices in `scope`. The slices are in the order of their values, with null last. */
export function slicesOf(outline: Outline, { name, on }: Label, scope = [...outline.segments.keys()]): Slice[] {
  const slices = (on === "segments" ? segmentSlices : occurrenceSlices)(outline, name, scope);
  return slices.sort(({ facts: { value: a } }, { facts: { value: b } }) =>
    a === null || b === null ? Number(a === null) - Number(b === null) : a.localeCompare(b, "en", { numeric: true }),
  );
}

/** A metric with nothing to score in the slice is left out. */
export function sliceScores(
  slice: Slice,
  metrics: readonly Metric[],
  measurement: Measurement,
): Record<string, number> {
  const matrices = scoredMatrices(metrics, measurement, slice.select(measurement.outcomes));
  return Object.fromEntries(matrices.map(({ id, score }) => [id, score]));
}

/** All outputs get the same resamples. A metric that has too few units in the slice is left out. */
export function sliceResamples(
  slice: Slice,
  metrics: readonly Metric[],
  measurement: Measurement,
): Steps<Record<string, Float32Array>> {
  const selection = slice.select(measurement.outcomes);
  const matrices = scoredMatrices(metrics, measurement, selection);
  return bootstrap(
    matrices.filter(({ width, cells }) => cells.length >= width * FEWEST_UNITS),
    selection.outline.seed,
  );
}
