import type { Segment } from "../base/test-set.ts";
import { assign } from "./assignment/assign.ts";
import type { MayOverlap } from "./assignment/placement.ts";
import { type Matcher, Search } from "./matcher.ts";
import { overlap, type Stretch, stretchOf } from "./stretch.ts";

/** Two occurrences may overlap in a translation only if they are of different terms and overlap in the source. */
export function overlapsInSource(segment: Segment, terms: readonly string[], matcher: Matcher): MayOverlap {
  // Most segments never ask, and then the source need not be read.
  let stretches: (Stretch | undefined)[] | undefined;
  return (a, b) => {
    if (terms[a] === terms[b]) return false;
    stretches ??= findInSource(segment, terms, matcher);
    const [first, second] = [stretches[a], stretches[b]];
    return first !== undefined && second !== undefined && overlap(first, second);
  };
}

/** An occurrence without a span stands apart from the others where the source allows it, and else inside another. */
export function findInSource(segment: Segment, terms: readonly string[], matcher: Matcher): (Stretch | undefined)[] {
  const tokens = matcher.tokenize(segment.source);
  const dues = segment.terms.map(({ source }, index) => ({ term: terms[index], forms: [matcher.form(source)] }));
  const tagged = segment.terms.map(({ sourceSpan }) => sourceSpan && stretchOf(sourceSpan, tokens));
  const candidates = new Search(dues, matcher).scan(tokens).candidates.map((list, index) => {
    const stretch = tagged[index];
    return stretch ? [{ ...stretch, form: dues[index].forms[0], tier: "exact" as const }] : list;
  });
  const apart = assign(candidates, () => false);
  const nested = assign(
    apart.map((match, index) => (match ? [match] : candidates[index])),
    (a, b) => terms[a] !== terms[b],
  );
  return tagged.map((stretch, index) => stretch ?? nested[index]);
}
