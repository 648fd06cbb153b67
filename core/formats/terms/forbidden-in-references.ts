import type { Warning } from "../../base/refusal.ts";
import type { TestSet } from "../../base/test-set.ts";
import { count, listSome, quote } from "../../base/wording.ts";
import type { Matchers } from "../../terms/matcher.ts";
import { SegmentTerms } from "../../terms/segment-terms.ts";

/** Tells the organiser where the references break the glossary's rules. The warnings reveal the references' words. */
export function forbiddenInReferences({ segments }: TestSet, matchers: Matchers): Warning[] {
  const [instead, beside] = [new Set<string>(), new Set<string>()];
  for (const [index, segment] of segments.entries()) {
    if (!segment.terms.some(({ forbidden }) => forbidden)) continue;
    const found = new SegmentTerms(segment, matchers);
    for (const [occurrence, { source }] of segment.terms.entries()) {
      const place = `${quote(source)} in segment ${index + 1}`;
      if (found.isForbiddenInReference(occurrence)) instead.add(place);
      else if (found.toleratedFor(occurrence) > 0) beside.add(place);
    }
  }
  const warn = (places: Set<string>, where: string, effect: string): Warning[] => {
    const cause = `A reference has a forbidden form ${where}, in ${count(places.size, "place")}: ${listSome([...places])}.`;
    return places.size === 0 ? [] : [{ code: "forbidden_in_reference", message: `${cause} ${effect}` }];
  };
  return [
    ...warn(
      instead,
      "for its term",
      "An output that does the same misses the term. Correct the reference or the glossary.",
    ),
    ...warn(
      beside,
      "beside the accepted one",
      "It may translate another word, so an output may have it as often there.",
    ),
  ];
}
