/** Cuts the terms out of outputs, so that raters who compare two of them judge only the words around the terms. */
import type { MarkedText } from "../analysis/marked-segment.ts";
import type { Steps } from "../base/steps.ts";
import type { Segment, Span } from "../base/test-set.ts";
import { type Matchers, Search } from "../terms/matcher.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";

/**
 * The text before, between and after the spans. Spans that overlap, or have only white space between them, leave a
 * single gap, since the number of gaps would otherwise hint at how a term was rendered.
 */
function textAround(text: string, spans: readonly Span[]): string[] {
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
 * Whether every term that is due has been found in an output, right or wrong. A term that the matcher calls omitted
 * counts as not found, since its wrong rendering usually stands elsewhere in the sentence.
 */
export function canConceal({ text, marks }: MarkedText): boolean {
  return text.trim() === "" || marks.every(({ span, outcome }) => span || outcome === "avoided");
}

function wrongRenderings({ text, marks }: MarkedText): Set<string> {
  return new Set(
    marks.flatMap(({ span, outcome }) =>
      span && (outcome === "wrong" || outcome === "forbidden") ? text.slice(...span) : [],
    ),
  );
}

/**
 * What is left of each output without its terms. That takes out the renderings that were judged, right or wrong, and
 * any further place that has an accepted form, the untranslated term or a known wrong rendering. A wrong rendering is
 * known from the output itself or from two others, since the matcher sometimes takes other words for one.
 */
export function* conceal(
  segment: Segment,
  outputs: readonly MarkedText[],
  { source, target }: Matchers,
): Steps<string[][]> {
  const dues = new SegmentTerms(segment, { source, target }).dues.map(({ term, forms }, index) => ({
    term,
    forms: [...forms, target.form(segment.terms[index].source)],
  }));
  const listed = new Search(dues, target);
  const wrong = outputs.map(wrongRenderings);
  const found = wrong.flatMap((own) => [...own]);
  const common = new Set(found.filter((rendering, index) => found.indexOf(rendering) < index));
  const concealed: string[][] = [];
  for (const [index, { text, marks }] of outputs.entries()) {
    const known = Array.from(common.union(wrong[index]), (term) => ({ term, forms: [target.form(term)] }));
    const tokens = target.tokenize(text);
    const matches = [listed, new Search(known, target)].flatMap((search) =>
      [...new Set(search.scan(tokens).candidates)].flat(),
    );
    const spans = [
      ...matches.map((match) => spanOf(match, tokens)),
      ...marks.flatMap(({ span }) => (span ? [span] : [])),
    ];
    concealed.push(textAround(text, spans));
    yield;
  }
  return concealed;
}
