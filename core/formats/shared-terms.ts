import { Pool } from "../base/pool.ts";
import type { Occurrence, Segment } from "../base/test-set.ts";
import { hasRules, rulesOf } from "../terms/rules.ts";

/**
 * Makes a function that saves memory by changing segments in place, though it changes no value. Equal occurrences and
 * equal spans become one object, and occurrences that differ only in their spans share their strings and lists. After
 * parsing, each has its own, which is most of the memory of a densely annotated test set.
 */
export function termSharer(): (segment: Pick<Segment, "terms">) => void {
  const firsts = new Map<string, Occurrence>();
  const pool = new Pool();
  return ({ terms }) => {
    for (const [place, occurrence] of terms.entries()) {
      const { source, targets, preferred, ruledOut, forbidden, annotated, labels, sourceSpan, referenceSpan } =
        occurrence;
      if (sourceSpan) occurrence.sourceSpan = pool.span(sourceSpan);
      if (referenceSpan) occurrence.referenceSpan = pool.span(referenceSpan);
      const rules = hasRules(occurrence) && rulesOf(occurrence);
      const key = JSON.stringify([source, targets, preferred, ruledOut, rules, annotated, labels]);
      const first = firsts.get(key);
      if (!first) firsts.set(key, occurrence);
      else if (!hasSpan(first) && !hasSpan(occurrence)) terms[place] = first;
      else
        Object.assign(
          occurrence,
          { source: first.source, targets: first.targets },
          ruledOut && { ruledOut: first.ruledOut },
          forbidden && { forbidden: first.forbidden },
          annotated && { annotated: first.annotated },
          labels && { labels: first.labels },
        );
    }
  };
}

function hasSpan({ sourceSpan, referenceSpan }: Occurrence): boolean {
  return sourceSpan !== undefined || referenceSpan !== undefined;
}
