import { once } from "../base/once.ts";
import { formatLangs } from "../language/codes.ts";
import { coverageOf } from "../language/morphology.ts";
import { MATCHER_VERSION, matchersFor } from "../terms/matcher.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type MatchedText, SegmentTerms } from "../terms/segment-terms.ts";
import type { Comparison, Metric, OutcomeUnits, SegmentContext, Setup } from "./metric.ts";
import { documentCount, isDue } from "./outline.ts";
import { termsOf } from "./selection.ts";

/** What term metrics have in common, unless they say otherwise. Most are a ratio of two columns. */
export const TERM_METRIC = {
  kind: "term",
  higherIsBetter: true,
  whyAbsent: ({ outline: { segments } }: Setup): string | undefined => {
    if (segments.some(({ terms }) => terms.some(isDue))) return undefined;
    const hasTerms = segments.some(({ terms }) => terms.length > 0);
    return hasTerms ? "The test set's terms only forbid forms." : "The test set has no term annotations.";
  },
  settings: matcherSettings,
  formula: (sums: ArrayLike<number>): number => 100 * (sums[0] / sums[1]),
} satisfies Partial<Metric>;

/** Makes the term the unit. Its row comes from the outcomes of its occurrences. */
export function perTerm(rowOf: (outcomes: readonly Outcome[]) => number[]): OutcomeUnits {
  return {
    unit: "term",
    *derive(selection) {
      for (const { outcomes } of termsOf(selection)) yield rowOf(outcomes);
    },
  };
}

export function matcherSettings({ outline, settings }: Setup): Record<string, string | number> {
  const { method, version } = coverageOf(outline.langs.target);
  return {
    nrefs: outline.references,
    langs: formatLangs(outline.langs),
    match: settings.matching,
    stem: version > 1 ? `${method}-${version}` : method,
    matcher: MATCHER_VERSION,
  };
}

/** Gives the settings of a score that depends on how the segments are grouped into documents. */
export function documentSettings(setup: Setup): Record<string, string | number> {
  return { ...matcherSettings(setup), ndocs: documentCount(setup.outline) };
}

/** Judging, and the metrics that look at a term's place, share one search of each text. */
export const termsOfSegment = once(
  ({ segment, setup }: SegmentContext): SegmentTerms =>
    new SegmentTerms(segment, matchersFor(setup.languages, setup.settings.matching)),
);

export const termsInOutput = once(({ item, output }: Comparison): MatchedText => termsOfSegment(item).findIn(output));
