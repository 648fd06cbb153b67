import { once } from "../base/once.ts";
import { functionWordsOf } from "../language/function-words.ts";
import { Matcher } from "../terms/matcher.ts";
import { type MatchedText, type Matchers, SegmentTerms } from "../terms/segment-terms.ts";
import type { Comparison, Item, Setup } from "./metric.ts";

export const functionWords = once(({ testSet }: Setup): Set<string> => functionWordsOf(testSet.langs.target));

const matchersOf = once(
  ({ testSet: { langs }, settings: { matching } }: Setup): Matchers => ({
    source: new Matcher(langs.source, matching),
    target: new Matcher(langs.target, matching),
  }),
);

export const termsOfSegment = once(
  ({ segment, setup }: Item): SegmentTerms => new SegmentTerms(segment, matchersOf(setup)),
);

export const termsInOutput = once(({ item, output }: Comparison): MatchedText => termsOfSegment(item).findIn(output));
