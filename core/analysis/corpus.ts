import type { Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import type { Languages } from "../language/language.ts";
import type { ScoringSettings } from "../metrics/metric.ts";
import { type Outline, outlineOf } from "../metrics/outline.ts";
import type { Outcome } from "../terms/outcome.ts";
import { indexTerms, type TermIndex } from "./term-index.ts";

/** A version of a test set, ready to be looked into by term. */
export interface IndexedVersion extends TermIndex {
  testSet: TestSet;
  outline: Outline;
  settings: ScoringSettings;
  /** In the sources and the references. */
  characters: number;
  occurrences: number;
}

/** The same with its languages, which are not worth keeping between requests. */
export interface Corpus extends IndexedVersion {
  languages: Languages;
}

/** An output with its stored outcomes, which are empty where the test set has no terms. */
export interface JudgedOutput {
  lines: readonly string[];
  outcomes: readonly (readonly Outcome[])[];
}

export function* indexVersion(testSet: TestSet, settings: ScoringSettings): Steps<IndexedVersion> {
  let [characters, occurrences] = [0, 0];
  for (const { source, references, terms } of testSet.segments) {
    characters += references.reduce((sum, { length }) => sum + length, source.length);
    occurrences += terms.length;
  }
  return { testSet, outline: outlineOf(testSet), settings, characters, occurrences, ...(yield* indexTerms(testSet)) };
}

const CHARACTERS_PER_PAGE = 40_000;

/** How many segments make a page: `most`, or fewer where they are whole documents and pass `room` characters. */
export function segmentsPerPage({ testSet, characters }: Corpus, most: number, room = CHARACTERS_PER_PAGE): number {
  return Math.max(1, Math.min(most, Math.round((room * testSet.segments.length) / characters)));
}

/** Of source text in which terms are looked for. */
export const CHARACTERS_PER_STEP = 2500;
