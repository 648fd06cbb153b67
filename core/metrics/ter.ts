import { once } from "../base/once.ts";
import type { Steps } from "../base/steps.ts";
import { unspacedScriptOf } from "../language/codes.ts";
import { splitOnWhiteSpace } from "../language/white-space.ts";
import type { MatchedText } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";
import type { Comparison, Metric, SegmentContext, Setup, SlowSegmentUnits } from "./metric.ts";
import { MOST_PARAGRAPH_WORDS } from "./outline.ts";
import { TERM_METRIC, termsOfSegment } from "./term-metric.ts";
import { align, Beam, Reference } from "./tuned/edit-distance.ts";
import { type Edits, searchEdits } from "./tuned/shift-search.ts";

export const ter = {
  id: "ter",
  name: "TER",
  kind: "generic",
  higherIsBetter: false,
  canRank: true,
  needsReferences: true,
  summary: "The edits and moves of words that turn the output into the reference, per 100 words. Lower is better.",
  version: 1,
  whyAbsent,
  settings: ({ outline }) => ({
    nrefs: outline.references,
    case: "lc",
    tok: "tercom",
    norm: "no",
    punct: "yes",
    asian: "no",
  }),
  units: editUnits(({ distance }) => distance),
  formula: (sums) => 100 * (sums[1] > 0 ? sums[0] / sums[1] : Math.sign(sums[0])),
} satisfies Metric;

export const referencesOf = once(({ segment }: SegmentContext): Reference[] =>
  segment.references.map((text) => new Reference(text.toLowerCase())),
);

/** TER and TERm share one search for each reference, whose edits are kept here. */
const editsFound = once((_: Comparison): Edits[] => []);

/**
 * A segment's row is its lowest cost over the references, then their mean length.
 * `distanceOf` prices the edits that are left after the shifts.
 */
function editUnits(distanceOf: (edits: Edits, reference: number, item: SegmentContext) => number): SlowSegmentUnits {
  function* measureInSteps(comparison: Comparison): Steps<number[]> {
    const { item, output } = comparison;
    const references = referencesOf(item);
    const found = editsFound(comparison);
    let lowest = Number.POSITIVE_INFINITY;
    let length = 0;
    for (let index = 0; index < references.length; index++) {
      const reference = references[index];
      found[index] ??= yield* searchEdits(output.toLowerCase(), reference);
      lowest = Math.min(lowest, found[index].shifts + distanceOf(found[index], index, item));
      length += reference.words.length;
    }
    return [lowest, length / references.length];
  }
  return { width: 2, measureInSteps };
}

function whyAbsent({ outline: { langs, hasLongReference } }: Setup): string | undefined {
  if (unspacedScriptOf(langs.target)) {
    return "TER counts words, and the target language is written without spaces between them.";
  }
  return hasLongReference
    ? `A reference has more than ${MOST_PARAGRAPH_WORDS} words, and TER is made for sentences and paragraphs.`
    : undefined;
}

const TERM_COST = 2;

export const terM: Metric = {
  ...ter,
  id: "ter_m",
  name: "TERm",
  kind: "term",
  summary: "TER in which replacing or omitting a word of a term costs double. Lower is better.",
  version: 1,
  whyAbsent: (setup) => TERM_METRIC.whyAbsent(setup) ?? ter.whyAbsent(setup),
  settings: (setup) => ({ ...ter.settings(setup), ...TERM_METRIC.settings(setup), cost: TERM_COST }),
  units: editUnits(weightedDistance),
};

function weightedDistance({ words, distance }: Edits, index: number, item: SegmentContext): number {
  if (item.segment.terms.length === 0) return distance;
  const reference = referencesOf(item)[index].words;
  return align(words, reference, new Beam(words.length, reference.length), costsOf(item)[index]).distance;
}

const costsOf = once((item: SegmentContext): number[][] => termsOfSegment(item).references.map(wordCosts));

/** TER's words lie between spaces, so one that holds a term along with an article or a comma is a word of that term. */
function wordCosts({ text, tokens, matches }: MatchedText): number[] {
  const spans = matches.flatMap((match) => (match ? [spanOf(match, tokens)] : []));
  let end = 0;
  return splitOnWhiteSpace(text).map((word) => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    return spans.some((span) => span[0] < end && start < span[1]) ? TERM_COST : 1;
  });
}
