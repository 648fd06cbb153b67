/**
 * Turns an output's measurement into the one that it would have if variants were accepted, or words ruled out. A
 * segment's outcomes and statistics depend on that segment alone, so only the changed segments are measured again. The
 * preferred forms are an exception: they follow from all the references, so they are chosen anew everywhere.
 * Wrong renderings are another, since the whole output helps to locate them. Only the metrics that cannot rank use them.
 * The same holds for pasted terms, so an output is measured whole if the change could raise or lift its flag.
 */

import { CHARACTERS_PER_STEP } from "../analysis/corpus.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import { signOfPasting } from "../flags/evidence.ts";
import type { Survey } from "../flags/survey.ts";
import type { Languages } from "../language/language.ts";
import type { ScoringSettings } from "../metrics/metric.ts";
import { findMetric } from "../metrics/registry.ts";
import { markPreferred } from "../scoring/judging.ts";
import type { Measurement } from "../scoring/measurement.ts";
import { createScorer, type Scorer, type ScorerOptions } from "../scoring/scorer.ts";
import { type Matchers, matchersFor } from "../terms/matcher.ts";
import type { Outcome } from "../terms/outcome.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";
import type { AmendedTestSet } from "./widen.ts";

interface MeasuredOutput {
  lines: readonly string[];
  measurement: Measurement;
}

interface Remeasurer {
  /** For each segment, this holds the key of each occurrence's preferred form once the variants are accepted. */
  preferred: string[][];
  /** Changes each measurement in place. */
  update(outputs: readonly MeasuredOutput[]): Steps<void>;
}

function* preferredKeysOf({ langs, segments }: TestSet, matchers: Matchers): Steps<string[]> {
  const forms = new PreferredForms(langs);
  const isStepDone = pace(CHARACTERS_PER_STEP);
  for (const segment of segments) {
    if (segment.terms.length === 0) continue;
    forms.add(segment.terms, new SegmentTerms(segment, matchers));
    if (isStepDone(segment.source.length)) yield;
  }
  return forms.keys();
}

function overwriteSegments(whole: Measurement, part: Measurement, changed: readonly number[]): void {
  for (const [row, segment] of changed.entries()) {
    whole.outcomes[segment] = part.outcomes[row];
    for (const [id, cells] of part.statistics) {
      // A generic metric does not depend on the terms, and its rows may be documents.
      if (findMetric(id)?.kind === "generic") continue;
      const width = cells.length / changed.length;
      whole.statistics.get(id)?.set(cells.subarray(row * width, (row + 1) * width), segment * width);
    }
  }
}

const matchesIn = (outcomes: readonly Outcome[]): number => outcomes.filter(({ kind }) => kind === "matched").length;

/** Tries the two extremes, in which every new match looks pasted, and every lost one did. */
function mayChangeFlag(survey: Survey | undefined, gains: readonly number[]): boolean {
  if (!survey) return true;
  const [gained, lost] = [1, -1].map((sign) => gains.reduce((sum, gain) => sum + Math.max(0, sign * gain), 0));
  const { pasted } = survey;
  const isMetWith = (part: number): boolean =>
    signOfPasting({ ...survey, pasted: { ...pasted, part, whole: pasted.whole + gained - lost } }).isMet;
  return [pasted.part + gained, pasted.part - lost].some((part) => isMetWith(part) !== signOfPasting(survey).isMet);
}

export function* createRemeasurer(
  { testSet, changed: amended }: AmendedTestSet,
  languages: Languages,
  settings: ScoringSettings,
  options: ScorerOptions,
): Steps<Remeasurer> {
  const needsWholeOutput = options.metrics?.some((id) => !findMetric(id)?.canRank) ?? true;
  const changed = needsWholeOutput ? [...testSet.segments.keys()] : amended;
  const part = { ...testSet, segments: changed.map((index) => testSet.segments[index]) };
  const scorer = createScorer(part, languages, settings, { ...options, explainable: true });
  // Most previews change no flag, and then the whole test set need not be outlined again.
  let whole: Scorer | undefined;
  const keys = yield* preferredKeysOf(testSet, matchersFor(languages, settings.matching));
  let next = 0;
  return {
    preferred: testSet.segments.map(({ terms }) => terms.map(() => keys[next++])),
    *update(outputs) {
      const parts = yield* scorer.measure(outputs.map(({ lines }) => changed.map((index) => lines[index])));
      for (const [index, { measurement, lines }] of outputs.entries()) {
        const gains = changed.map(
          (segment, row) => matchesIn(parts[index].outcomes[row]) - matchesIn(measurement.outcomes[segment]),
        );
        overwriteSegments(measurement, parts[index], changed);
        markPreferred(measurement.outcomes, keys);
        if (needsWholeOutput) measurement.survey = parts[index].survey;
        else if (mayChangeFlag(measurement.survey, gains)) {
          whole ??= createScorer(testSet, languages, settings, { metrics: [], explainable: true });
          measurement.survey = (yield* whole.measure([lines]))[0].survey;
        }
        yield;
      }
    },
  };
}
