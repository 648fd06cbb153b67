import { once } from "../base/once.ts";
import type { TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/tokens.ts";
import type { Outcome } from "../terms/outcome.ts";
import type { Setup } from "./metric.ts";

/** One output's outcomes in some of a test set's segments. */
export interface Selection {
  setup: Setup;
  /** Indices, in ascending order. */
  segments: readonly number[];
  /** For every segment of the test set, chosen or not. */
  outcomes: readonly (readonly Outcome[])[];
}

export interface TermOutcomes {
  /** The source term, as it was first written. */
  source: string;
  /** In the order of the text. */
  outcomes: Outcome[];
  /** The document of each outcome. */
  docs: string[];
}

/** For each segment, a number for the term of each occurrence. However a term is written, it has the same one. */
const termNumbers = once(({ segments, langs }: TestSet): number[][] => {
  const byKey = new Map<string, number>();
  const bySpelling = new Map<string, number>();
  function numberOf(spelling: string): number {
    const known = bySpelling.get(spelling);
    if (known !== undefined) return known;
    const key = foldedKey(spelling, langs.source);
    const number = byKey.get(key) ?? byKey.size;
    byKey.set(key, number);
    bySpelling.set(spelling, number);
    return number;
  }
  return segments.map(({ terms }) => terms.map(({ source }) => numberOf(source)));
});

/** The terms that are due in the chosen segments, in order of first appearance. */
export const termsOf = once(({ setup: { testSet }, segments, outcomes }: Selection): TermOutcomes[] => {
  const numbers = termNumbers(testSet);
  // They are counted first. Lists that grow keep spare room, which would be most of the memory of many rare terms.
  const left = new Map<number, number>();
  for (const segment of segments) for (const number of numbers[segment]) left.set(number, (left.get(number) ?? 0) + 1);
  const terms = new Map<number, TermOutcomes>();
  for (const segment of segments) {
    const { doc, terms: occurrences } = testSet.segments[segment];
    for (let index = 0; index < occurrences.length; index++) {
      const number = numbers[segment][index];
      const count = left.get(number) ?? 0;
      const term = terms.get(number) ?? {
        source: occurrences[index].source,
        outcomes: Array(count),
        docs: Array(count),
      };
      term.outcomes[term.docs.length - count] = outcomes[segment][index];
      term.docs[term.docs.length - count] = doc;
      terms.set(number, term);
      left.set(number, count - 1);
    }
  }
  return [...terms.values()];
});

export interface TermInDocument {
  outcomes: Outcome[];
  /** One over the number of terms in the document, so that every document weighs the same. */
  weight: number;
}

const termsPerDocument = once((selection: Selection): Map<string, number> => {
  const sizes = new Map<string, number>();
  for (const { docs } of termsOf(selection)) for (const doc of new Set(docs)) sizes.set(doc, (sizes.get(doc) ?? 0) + 1);
  return sizes;
});

/** A term's outcomes in each document that has it. Kept for every term, they would be as large as the outcomes. */
export function inDocuments({ outcomes, docs }: TermOutcomes, selection: Selection): TermInDocument[] {
  const weightOf = (doc: string): number => 1 / (termsPerDocument(selection).get(doc) ?? 1);
  if (docs.every((doc) => doc === docs[0])) return [{ outcomes, weight: weightOf(docs[0]) }];
  const groups = Map.groupBy(outcomes, (_, index) => docs[index]);
  return Array.from(groups, ([doc, found]) => ({ outcomes: found, weight: weightOf(doc) }));
}
