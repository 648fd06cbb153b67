import { Pool } from "../base/pool.ts";
import type { Occurrence, Segment } from "../base/test-set.ts";

/**
 * Has equal occurrences and equal spans be one object, and those that differ only in their spans share their strings and lists.
 * Parsing gives each its own, which is most of a densely annotated test set. It takes the segments in turn, and changes no value.
 */
export function termSharer(): (segment: Pick<Segment, "terms">) => void {
  const firsts = new Map<string, Occurrence>();
  const pool = new Pool();
  return ({ terms }) => {
    for (const [place, occurrence] of terms.entries()) {
      const { source, targets, preferred, sourceSpan, referenceSpan } = occurrence;
      if (sourceSpan) occurrence.sourceSpan = pool.span(sourceSpan);
      if (referenceSpan) occurrence.referenceSpan = pool.span(referenceSpan);
      const key = JSON.stringify([source, targets, preferred]);
      const first = firsts.get(key);
      if (!first) firsts.set(key, occurrence);
      else if (!hasSpan(first) && !hasSpan(occurrence)) terms[place] = first;
      else Object.assign(occurrence, { source: first.source, targets: first.targets });
    }
  };
}

function hasSpan({ sourceSpan, referenceSpan }: Occurrence): boolean {
  return sourceSpan !== undefined || referenceSpan !== undefined;
}
