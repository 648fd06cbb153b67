import { type Annotated, annotate } from "../../terms/annotate.ts";
import type { Matching } from "../../terms/form-index.ts";
import { foldedKey } from "../../terms/tokens.ts";
import type { Occurrence, TestSet } from "../../test-set.ts";
import type { Reading } from "../reading.ts";
import { collectGlossary } from "./glossary.ts";
import { termFormatOf } from "./registry.ts";
import { requireSource, termCounter } from "./term-checks.ts";
import { collectList } from "./term-list.ts";

/** Annotates a test set with a glossary or a per-segment list. Its own annotations stay, and nothing is handed out. */
export function withTerms(testSet: TestSet, reading: Reading, matching: Matching): Annotated {
  if (testSet.segments.some(({ terms }) => terms.length > 0)) {
    reading.warn("terms_added", "The test set has annotations of its own. They stay, and these terms are added.");
  }
  const format = termFormatOf(reading);
  if ("readList" in format) {
    const unscored = new Set(testSet.unscored?.map(({ position }) => position));
    const lists = collectList(reading, format.readList(reading), testSet).filter((_, index) => !unscored.has(index));
    lists.forEach(termCounter(reading, testSet));
    return { testSet: withLists(testSet, lists), findings: { dropped: [], neverFound: [] } };
  }
  const entries = collectGlossary(reading, format);
  requireSource(reading, testSet);
  const annotated = annotate(testSet, () => entries, { matching, onFound: termCounter(reading, testSet) });
  if (annotated.testSet.segments.every(({ terms }) => terms.length === 0)) {
    const message =
      "No entry stands in both a source segment and its reference, so there are no terms to score. Check the language pair and the order of the columns.";
    reading.warn("no_occurrences", message);
  }
  return annotated;
}

/** A term that a segment is annotated with already would otherwise be due twice. */
function withLists(testSet: TestSet, lists: Occurrence[][]): TestSet {
  const termOf = ({ source }: Occurrence): string => foldedKey(source, testSet.langs.source);
  const segments = testSet.segments.map((segment, index) => {
    const own = new Set(segment.terms.map(termOf));
    return { ...segment, terms: [...segment.terms, ...lists[index].filter((added) => !own.has(termOf(added)))] };
  });
  return { ...testSet, segments };
}
