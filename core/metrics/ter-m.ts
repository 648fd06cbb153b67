import { once } from "../base/once.ts";
import { splitOnWhiteSpace } from "../language/tokenizers/white-space.ts";
import type { MatchedText } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";
import { termsOfSegment } from "./found-terms.ts";
import type { Item, Metric } from "./metric.ts";
import { editUnits, referencesOf, ter } from "./ter.ts";
import { TERM_METRIC } from "./term-metric.ts";
import { align } from "./tuned/edits/alignment.ts";
import { Beam } from "./tuned/edits/beam.ts";
import type { Edits } from "./tuned/edits/search.ts";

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

function weightedDistance({ words, distance }: Edits, index: number, item: Item): number {
  if (item.segment.terms.length === 0) return distance;
  const reference = referencesOf(item)[index].words;
  return align(words, reference, new Beam(words.length, reference.length), costsOf(item)[index]).distance;
}

const costsOf = once((item: Item): number[][] => termsOfSegment(item).references.map(wordCosts));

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
