import type { Warning } from "../../../core/base/refusal.ts";
import { runThrough } from "../../../core/base/steps.ts";
import { joinWarnings } from "../../../core/flags/flags.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { type NotScoredTerm, notScoredTerms } from "../../../core/formats/import-report.ts";
import { readTestSet } from "../../../core/formats/test-set.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { defaultTokenizer } from "../../../core/language/tokenizers.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import type { ComparedSystem } from "../../../core/reports/scores.ts";
import { createScorer } from "../../../core/scoring/scorer.ts";
import { significanceOf } from "../../../core/scoring/significance.ts";
import type { Explanation } from "../../../core/scoring/tally.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { openTestSet } from "../../terminal/files.ts";
import type { MetricOptions, TestSetOptions } from "../../terminal/options.ts";
import {
  describeSystems,
  metricsToPrint,
  noteAbsent,
  noteListedForms,
  noteOtherMetrics,
  noteWarnings,
  scoreTable,
} from "../../terminal/scores.ts";
import { note, print, printJson } from "../../terminal/terminal.ts";
import { describeExplanation, describeNotScored, noteNotScored } from "./explain.ts";
import { readOutputs } from "./outputs.ts";
import { describeSlices, type SliceResult, type Slicing, scoreSlices, sliceBy } from "./slices.ts";

export interface ScoreOptions extends TestSetOptions, MetricOptions {
  ci?: boolean;
  by?: string;
  explain?: boolean;
  json?: boolean;
}

interface Result extends ComparedSystem {
  warnings: Warning[];
  slices?: SliceResult[];
  explanation?: Explanation;
  /** This is the same for every system, and is left out where it would be empty. */
  notScored?: NotScoredTerm[];
}

const NOTHING_TO_EXPLAIN =
  "There is nothing to explain, since no term is due in this test set. Give --terms, or a test set with annotations.";

function printResults(results: Result[], options: MetricOptions, slicing: Slicing | undefined): void {
  const metrics = metricsToPrint(results[0], options);
  print(results.length === 1 ? scoreTable(results[0], metrics) : describeSystems(results, metrics));
  if (slicing) print(`\n${describeSlices(slicing, results, metrics)}`);
  noteOtherMetrics(results[0], metrics, "--all prints");
  for (const { system, explanation } of results) {
    if (explanation?.terms.length) print(`\n${describeExplanation(system, explanation)}`);
  }
}

export function score(paths: string[], options: ScoreOptions): void {
  const { matching = "inflected", encoding, metrics, ci, explain, json } = options;
  const files = { langs: parseLangs(options.langs), ...openTestSet(options) };
  const languages = installedLanguages(files.langs);
  const ignoresTerms = !explain && metrics?.every((id) => findMetric(id)?.kind === "generic");
  const read = readTestSet(files, languages, { limits: NO_LIMITS, matching, encoding, ignoresTerms });
  const { testSet, warnings } = read;
  const slicing = options.by === undefined ? undefined : sliceBy(testSet, options.by);
  const tokenizer = options.tokenize ?? defaultTokenizer(testSet.langs.target);
  const scorer = createScorer(testSet, languages, { matching, tokenizer }, { metrics, explainable: explain });
  const outputs = readOutputs(paths, read, (options.testset?.length ?? 0) > 1);
  const measurements = runThrough(scorer.measure(outputs.map(({ lines }) => lines)));
  const scores = measurements.map((measurement) => scorer.scores(measurement));
  const significance = ci ? significanceOf(scorer, measurements, scores) : undefined;
  const slices = slicing && scoreSlices(slicing, Object.keys(scorer.signatures), measurements, ci);
  const notScored = runThrough(notScoredTerms(read));
  const results = measurements.map(
    (measurement, index): Result => ({
      system: outputs[index].system,
      scores: scores[index],
      signatures: scorer.signatures,
      warnings: joinWarnings(outputs[index].warnings, scorer.warnings(measurement)),
      ...significance?.[index],
      slices: slices?.[index],
      explanation: explain ? scorer.explain(measurement) : undefined,
      notScored: notScored.length > 0 ? notScored : undefined,
    }),
  );

  if (json) printJson(results);
  else printResults(results, options, slicing);
  if (explain && !json && notScored.length > 0) print(`\n${describeNotScored(notScored)}`);
  noteNotScored(notScored, Boolean(explain || json));
  noteAbsent(scorer.absent, options.metrics !== undefined);
  noteListedForms(scorer.signatures);
  if (results[0].explanation?.terms.length === 0) note(NOTHING_TO_EXPLAIN);
  noteWarnings(warnings);
  if (!json) for (const result of results) noteWarnings(result.warnings, result.system);
}
