import type { MarkedText } from "../analysis/marked-segment.ts";
import type { Steps } from "../steps.ts";
import { Search } from "../terms/matcher.ts";
import { type Matchers, SegmentTerms } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";
import type { Segment, Span } from "../test-set.ts";

/** Spans that overlap, or have only white space between them, leave one gap: its width must not tell terms apart. */
function around(text: string, spans: readonly Span[]): string[] {
  const stretches: string[] = [];
  let reached = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const between = text.slice(reached, start);
    if (stretches.length === 0 || between.trim()) stretches.push(between);
    reached = Math.max(reached, end);
  }
  return [...stretches, text.slice(reached)];
}

/**
 * What is left of each output without its terms: the renderings that were judged, right or wrong, and any further
 * place where an accepted form stands. A wrong rendering that could not be located stays.
 */
export function* conceal(segment: Segment, outputs: readonly MarkedText[], matchers: Matchers): Steps<string[][]> {
  const search = new Search(new SegmentTerms(segment, matchers).dues, matchers.target);
  const concealed: string[][] = [];
  for (const { text, marks } of outputs) {
    const tokens = matchers.target.tokenize(text);
    const forms = [...new Set(search.scan(tokens).candidates)].flat().map((match) => spanOf(match, tokens));
    concealed.push(around(text, [...forms, ...marks.flatMap(({ span }) => (span ? [span] : []))]));
    yield;
  }
  return concealed;
}
