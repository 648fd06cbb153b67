import type { HandoutTerm } from "../../base/test-set.ts";
import type { Assignment } from "../../formats/format.ts";
import { foldedKey } from "../../language/language.ts";
import { Glossary } from "../../terms/glossary.ts";
import type { Matcher } from "../../terms/matcher.ts";
import { wholeWordTerms } from "./glossary-constraints.ts";
import { type Constraint, requireNoTag, type Tags, withoutOverlaps, withTags } from "./tags.ts";

/** Tags each segment's hand-out in its source. The terms are looked for anew, since an annotation's place is hidden. */
export function tagHandout(assignment: Assignment, handout: HandoutTerm[][], matcher: Matcher, tags: Tags): Assignment {
  const segments = assignment.segments.map((segment, index) => {
    requireNoTag(segment.source, tags, `Segment ${index + 1}`);
    return { ...segment, source: withTags(segment.source, place(handout[index], segment.source, matcher), tags) };
  });
  return { ...assignment, segments };
}

/** A term that is handed out several times gives its targets to its places in turn. */
function place(terms: HandoutTerm[], source: string, matcher: Matcher): Constraint[] {
  const keyOf = (term: HandoutTerm): string => foldedKey(term.source, matcher.language.code);
  const waiting = Map.groupBy(terms, keyOf);
  return withoutOverlaps(
    wholeWordTerms(new Glossary(terms, matcher), source, matcher).map((found) => ({
      span: found.sourceSpan,
      target: (waiting.get(keyOf(found))?.shift() ?? found).targets[0],
    })),
  );
}
