import type { Outcome } from "../terms/outcome.ts";
import { foldedKey } from "../terms/tokens.ts";
import type { TestSet } from "../test-set.ts";
import type { Setup } from "./metric.ts";
import { once } from "./once.ts";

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

/** The key of each way in which a source term is written. */
const termKeys = once(({ segments, langs }: TestSet): Map<string, string> => {
  const spellings = new Set(segments.flatMap(({ terms }) => terms.map(({ source }) => source)));
  return new Map([...spellings].map((source) => [source, foldedKey(source, langs.source)]));
});

/** The terms that are due in the chosen segments, in order of first appearance. */
export const termsOf = once(({ setup: { testSet }, segments, outcomes }: Selection): TermOutcomes[] => {
  const keys = termKeys(testSet);
  const terms = new Map<string | undefined, TermOutcomes>();
  for (const segment of segments) {
    const { doc, terms: occurrences } = testSet.segments[segment];
    for (let index = 0; index < occurrences.length; index++) {
      const { source } = occurrences[index];
      const outcome = outcomes[segment][index];
      const key = keys.get(source);
      const term = terms.get(key);
      term?.outcomes.push(outcome);
      term?.docs.push(doc);
      if (!term) terms.set(key, { source, outcomes: [outcome], docs: [doc] });
    }
  }
  // The copies have no spare room, which would be most of the memory of many rare terms.
  return Array.from(terms.values(), ({ source, outcomes, docs }) => ({
    source,
    outcomes: outcomes.slice(),
    docs: docs.slice(),
  }));
});

export interface TermInDocument {
  outcomes: Outcome[];
  /** One over the number of terms in the document, so that every document weighs the same. */
  weight: number;
}

/** For each term of `termsOf`, its outcomes in each document that has it. */
export const termsByDocument = once((selection: Selection): TermInDocument[][] => {
  const terms = termsOf(selection);
  const sizes = new Map<string, number>();
  for (const { docs } of terms) for (const doc of new Set(docs)) sizes.set(doc, (sizes.get(doc) ?? 0) + 1);
  return terms.map(({ outcomes, docs }) =>
    [...Map.groupBy(outcomes, (_, index) => docs[index])].map(([doc, found]) => ({
      outcomes: found.slice(),
      weight: 1 / (sizes.get(doc) ?? 1),
    })),
  );
});
