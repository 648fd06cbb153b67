/** The terms as they are found in a segment's texts. Judging and the metrics that look at a term's place share this. */
import { once } from "../base/once.ts";
import { matchersFor } from "../terms/matcher.ts";
import { type MatchedText, SegmentTerms } from "../terms/segment-terms.ts";
import type { Comparison, Item } from "./metric.ts";

export const termsOfSegment = once(
  ({ segment, setup }: Item): SegmentTerms =>
    new SegmentTerms(segment, matchersFor(setup.languages, setup.settings.matching)),
);

export const termsInOutput = once(({ item, output }: Comparison): MatchedText => termsOfSegment(item).findIn(output));
