import type { Warning } from "../../base/refusal.ts";
import { allSegments, type Source, type TestSet } from "../../base/test-set.ts";
import type { Assignment } from "../format.ts";
import { count, listSome } from "../wording.ts";

/** Takes the segments that have no references out of the scorer's sight. */
export function setAsideUnscored(draft: TestSet): TestSet {
  const unscored = draft.segments.flatMap(({ id, doc, source, references }, position) =>
    references.length === 0 ? { id, doc, source, position } : [],
  );
  if (unscored.length === 0) return draft;
  return { ...draft, segments: draft.segments.filter(({ references }) => references.length > 0), unscored };
}

export function assignmentOf(source: Source): Assignment {
  return { langs: source.langs, paragraphDelimiter: source.paragraphDelimiter, segments: allSegments(source) };
}

/** From a translation for each segment of the assignment, those that are scored. */
export function scoredOnly(lines: string[], { unscored = [] }: Source): string[] {
  const positions = new Set(unscored.map(({ position }) => position));
  return lines.filter((_, position) => !positions.has(position));
}

export function unscoredWarnings({ unscored }: Source): Warning[] {
  if (!unscored) return [];
  const numbers = listSome(unscored.map(({ position }) => position + 1));
  const message = `No reference in ${count(unscored.length, "segment")} (${numbers}). Teams translate such a segment like any other, but it is not scored.`;
  return [{ code: "unscored_segments", message }];
}
