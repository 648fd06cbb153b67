import { once } from "../base/once.ts";
import type { Outcome } from "../terms/outcome.ts";
import { isDue, type Outline } from "./outline.ts";

/** One output's outcomes in some of a test set's segments. */
export interface Selection {
  outline: Outline;
  /** The indices of the chosen segments, in ascending order. */
  segments: readonly number[];
  /** The outcomes in every segment of the test set, chosen or not. */
  outcomes: readonly (readonly Outcome[])[];
}

export interface TermOutcomes {
  /** The source term, as it was first written. */
  source: string;
  /** The outcomes are in the order of the text. */
  outcomes: Outcome[];
  /** The document of each outcome. */
  docs: string[];
}

/** The terms that are due in the chosen segments, in order of first appearance. */
export const termsOf = once(({ outline, segments, outcomes }: Selection): TermOutcomes[] => {
  // Count each term first, so that its lists are made at their full length. Lists that grow keep spare room, which
  // would take most of the memory where there are many rare terms.
  const left = new Map<number, number>();
  for (const segment of segments) {
    for (const each of outline.segments[segment].terms)
      if (isDue(each)) left.set(each.term, (left.get(each.term) ?? 0) + 1);
  }
  const terms = new Map<number, TermOutcomes>();
  for (const segment of segments) {
    const { doc, terms: occurrences } = outline.segments[segment];
    for (let index = 0; index < occurrences.length; index++) {
      if (!isDue(occurrences[index])) continue;
      const { source, term } = occurrences[index];
      const count = left.get(term) ?? 0;
      const found = terms.get(term) ?? { source, outcomes: Array(count), docs: Array(count) };
      found.outcomes[found.docs.length - count] = outcomes[segment][index];
      found.docs[found.docs.length - count] = doc;
      terms.set(term, found);
      left.set(term, count - 1);
    }
  }
  return [...terms.values()];
});

interface TermInDocument {
  outcomes: Outcome[];
  /** One over the number of terms in the document, so that every document weighs the same. */
  weight: number;
}

const termsPerDocument = once((selection: Selection): Map<string, number> => {
  const sizes = new Map<string, number>();
  for (const { docs } of termsOf(selection)) for (const doc of new Set(docs)) sizes.set(doc, (sizes.get(doc) ?? 0) + 1);
  return sizes;
});

/** Groups a term's outcomes by document. The groups are not kept, since they would double the outcomes' memory. */
export function inDocuments({ outcomes, docs }: TermOutcomes, selection: Selection): TermInDocument[] {
  const weightOf = (doc: string): number => 1 / (termsPerDocument(selection).get(doc) ?? 1);
  if (docs.every((doc) => doc === docs[0])) return [{ outcomes, weight: weightOf(docs[0]) }];
  const groups = Map.groupBy(outcomes, (_, index) => docs[index]);
  return Array.from(groups, ([doc, found]) => ({ outcomes: found, weight: weightOf(doc) }));
}
