import type { HandoutTerm, Occurrence, TestSet } from "../../base/test-set.ts";
import { foldedKey } from "../../language/language.ts";
import { type Annotated, type AnnotateOptions, annotate, annotateAsFound } from "../../terms/annotate.ts";
import type { FoundTerm, GlossaryEntry } from "../../terms/glossary.ts";
import type { Reading } from "../reading.ts";
import { collectGlossary } from "./glossary.ts";
import { termFormatOf } from "./registry.ts";
import { requireSource, termCounter } from "./term-checks.ts";
import { collectList } from "./term-list.ts";

/** What one file says about the terms, whatever the references are. The nested lists have an item for each scored segment. */
export type Terms =
  /** These are due even where the references lack them. */
  | { kind: "list"; occurrences: Occurrence[][] }
  | { kind: "glossary"; entries: GlossaryEntry[] }
  | { kind: "glossaries"; entries: HandoutTerm[][] }
  /** These are what a glossary found, where the glossary itself is not known. */
  | { kind: "found"; occurrences: FoundTerm[][] };

/** Reads a glossary or a per-segment list for a test set. */
export function readTerms(testSet: TestSet, reading: Reading): Terms {
  if (hasTerms(testSet)) {
    reading.warn("terms_added", "The test set has annotations of its own. They stay, and these terms are added.");
  }
  const format = termFormatOf(reading);
  if ("readList" in format) {
    const unscored = new Set(testSet.unscored?.map(({ position }) => position));
    const lists = collectList(reading, format.readList(reading), testSet).filter((_, index) => !unscored.has(index));
    lists.forEach(termCounter(reading, testSet));
    return { kind: "list", occurrences: lists };
  }
  const entries = collectGlossary(reading, format);
  requireSource(reading, testSet);
  return { kind: "glossary", entries };
}

/** Annotates a test set. Its own annotations stay, and nothing is handed out. `reading` is the file that has the terms. */
export function addTerms(testSet: TestSet, terms: Terms, reading: Reading, options: AnnotateOptions): Annotated {
  if (terms.kind === "list") {
    return { testSet: withLists(testSet, terms.occurrences), findings: { dropped: [], neverFound: [] } };
  }
  const counted = { ...options, onFound: termCounter(reading, testSet) };
  if (terms.kind === "found") return annotateAsFound(testSet, terms.occurrences, counted);
  if (terms.kind === "glossaries") return annotate(testSet, (index) => terms.entries[index], counted);
  const annotated = annotate(testSet, () => terms.entries, counted);
  if (!hasTerms(annotated.testSet)) {
    const message =
      "No entry stands in both a source segment and its reference, so there are no terms to score. Check the language pair and the order of the columns.";
    reading.warn("no_occurrences", message);
  }
  return annotated;
}

export function hasTerms({ segments }: TestSet): boolean {
  return segments.some(({ terms }) => terms.length > 0);
}

/** A term that a segment is annotated with already would otherwise be due twice. */
function withLists(testSet: TestSet, lists: Occurrence[][]): TestSet {
  const termOf = ({ source }: Occurrence): string => foldedKey(source, testSet.langs.source);
  const segments = testSet.segments.map((segment, index) => {
    const own = new Set(segment.terms.map(termOf));
    const added = own.size === 0 ? lists[index] : lists[index].filter((each) => !own.has(termOf(each)));
    return { ...segment, terms: segment.terms.concat(added) };
  });
  return { ...testSet, segments };
}
