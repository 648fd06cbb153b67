/**
 * Turns an output's measurement into the one that it would have if variants were accepted, or words ruled out. A
 * segment's outcomes and statistics depend on that segment alone, so only the changed segments are measured again. The
 * preferred forms are an exception: they follow from all the references, so those of the changed segments' terms are chosen anew.
 * Wrong renderings are another, since the whole output helps to locate them. Only the metrics that cannot rank use them.
 * The same holds for pasted terms, so an output is measured whole if the change could raise or lift its flag.
 */

import { CHARACTERS_PER_STEP, type OccurrenceIndex } from "../analysis/corpus.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Occurrence, Segment } from "../base/test-set.ts";
import { signOfPasting } from "../flags/evidence.ts";
import type { Survey } from "../flags/survey.ts";
import { foldedKey, type Languages } from "../language/language.ts";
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

/** An occurrence has the form with this key as its preferred one. */
export interface PreferredAt extends OccurrenceIndex {
  key: string;
}

interface Remeasurer {
  /** This has every occurrence of the changed segments' terms, as it is once the variants are accepted. */
  preferred: PreferredAt[];
  /** Changes each measurement in place. */
  overwriteMeasurements(outputs: readonly MeasuredOutput[]): Steps<void>;
}

/** Chooses the preferred forms of the terms that stand in the changed segments. No other term's can have changed. */
function* choosePreferred({ testSet, changed }: AmendedTestSet, matchers: Matchers): Steps<PreferredAt[]> {
  const { langs, segments } = testSet;
  const spellingsIn = (some: Segment[]): string[] => [
    ...new Set(some.flatMap(({ terms }) => terms.map(({ source }) => source))),
  ];
  const termOf = (spelling: string): string => foldedKey(spelling, langs.source);
  const terms = new Set(spellingsIn(changed.map((index) => segments[index])).map(termOf));
  const spellings = new Set(spellingsIn(segments).filter((spelling) => terms.has(termOf(spelling))));
  const isConcerned = ({ source }: Occurrence): boolean => spellings.has(source);

  const forms = new PreferredForms(langs);
  const added: OccurrenceIndex[] = [];
  const isStepDone = pace(CHARACTERS_PER_STEP);
  for (const [index, segment] of segments.entries()) {
    if (!segment.terms.some(isConcerned)) continue;
    forms.add(segment.terms, new SegmentTerms(segment, matchers));
    for (const occurrence of segment.terms.keys()) added.push({ segment: index, occurrence });
    if (isStepDone(segment.source.length)) yield;
  }
  return forms
    .keys()
    .map((key, index) => ({ ...added[index], key }))
    .filter(({ segment, occurrence }) => isConcerned(segments[segment].terms[occurrence]));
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
  const preferred = yield* choosePreferred({ testSet, changed }, matchersFor(languages, settings.matching));
  const keys = preferred.map(({ key }) => key);
  return {
    preferred,
    *overwriteMeasurements(outputs) {
      const parts = yield* scorer.measure(outputs.map(({ lines }) => changed.map((index) => lines[index])));
      for (const [index, { measurement, lines }] of outputs.entries()) {
        const gains = changed.map(
          (segment, row) => matchesIn(parts[index].outcomes[row]) - matchesIn(measurement.outcomes[segment]),
        );
        overwriteSegments(measurement, parts[index], changed);
        markPreferred([preferred.map(({ segment, occurrence }) => measurement.outcomes[segment][occurrence])], keys);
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
