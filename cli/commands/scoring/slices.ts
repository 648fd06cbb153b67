/** Scores outputs by slice with no server, for `termboard score --by`. */
import { runThrough } from "../../../core/base/steps.ts";
import type { TestSet } from "../../../core/base/test-set.ts";
import { outlineOf } from "../../../core/metrics/outline.ts";
import type { ComparedSystem } from "../../../core/reports/scores.ts";
import { sliceName, sliceSize } from "../../../core/reports/slices.ts";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { type Significance, significanceAmong } from "../../../core/scoring/significance.ts";
import {
  type Label,
  labelsOf,
  metricsBy,
  requireLabel,
  type Slice,
  type SliceFacts,
  sliceResamples,
  sliceScores,
  slicesOf,
} from "../../../core/scoring/slices.ts";
import { scoreTables } from "../../terminal/scores.ts";
import { visible } from "../../terminal/terminal.ts";

export interface Slicing {
  label: Label;
  slices: Slice[];
}

/** What one output scores in one slice. */
export interface SliceResult extends SliceFacts, Partial<Significance> {
  label: string;
  scores: Record<string, number>;
}

export function sliceBy(testSet: TestSet, name: string): Slicing {
  const outline = outlineOf(testSet);
  const label = requireLabel(labelsOf(outline), name);
  return { label, slices: slicesOf(outline, label) };
}

/** Gives each output's results. With `isTested`, they have intervals, and p-values against the first output. */
export function scoreSlices(
  { label, slices }: Slicing,
  ids: string[],
  measurements: Measurement[],
  isTested = false,
): SliceResult[][] {
  const metrics = metricsBy(label, ids);
  const bySlice = slices.map((slice) => {
    const outputs = measurements.map((measurement) => ({
      scores: sliceScores(slice, metrics, measurement),
      resamples: isTested ? runThrough(sliceResamples(slice, metrics, measurement)) : {},
    }));
    const significance = isTested ? significanceAmong(outputs) : undefined;
    return outputs.map(({ scores }, index) => ({
      label: label.name,
      ...slice.facts,
      scores,
      ...significance?.[index],
    }));
  });
  return measurements.map((_, output) => bySlice.map((results) => results[output]));
}

/** Gives a table for each slice, with those of the metrics in `shown` that it has. */
export function describeSlices(
  { label, slices }: Slicing,
  systems: (ComparedSystem & { slices?: SliceResult[] })[],
  shown: string[],
): string {
  const ids = metricsBy(label, shown).map(({ id }) => id);
  if (ids.length === 0)
    return visible(`"${label.name}" labels occurrences, which none of these metrics can score apart.`);
  const tables = slices.map(({ facts }, index) => {
    const rows = systems.map(({ system, signatures, slices }) => ({
      system,
      signatures,
      scores: {},
      ...slices?.[index],
    }));
    const heading = `${label.name}: ${sliceName(facts)} (${sliceSize(facts, label.on)})`;
    return `${visible(heading)}\n${scoreTables(rows, ids).join("\n\n")}`;
  });
  return tables.join("\n\n");
}
