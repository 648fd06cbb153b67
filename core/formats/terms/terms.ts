/** Reads a glossary or a term list in any format, and annotates a test set with it. */

import { packCondition, SAME } from "../../base/repeated-handouts.ts";
import { type HandoutTerm, hasReferences, type Occurrence, type Source, type TestSet } from "../../base/test-set.ts";
import { count } from "../../base/wording.ts";
import { foldedKey } from "../../language/language.ts";
import {
  type Annotated,
  type AnnotateOptions,
  annotate,
  annotateAsFound,
  withWordsDueOnce,
} from "../../terms/annotate.ts";
import type { FoundTerm, GlossaryEntry } from "../../terms/glossary.ts";
import { refuseWrappedJson } from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import { formsOf, scoredOnly } from "../segments/rows.ts";
import type { TermFormat } from "./entries.ts";
import { collectGlossary } from "./glossary-rows.ts";
import { jsonGlossary } from "./json-glossary.ts";
import { csvGlossary } from "./table-glossary.ts";
import { tbxGlossary } from "./tbx-glossary.ts";
import { automotiveList, collectList, wmt23List } from "./term-lists.ts";
import { xlsxGlossary } from "./xlsx-glossary.ts";

/** A file is in the first of these that recognises it. XLSX leads, since the others take the file for text. */
const TERM_FORMATS: TermFormat[] = [xlsxGlossary, tbxGlossary, wmt23List, jsonGlossary, automotiveList, csvGlossary];

export function termFormatOf(reading: Reading): TermFormat {
  if (!reading.workbook) refuseWrappedJson(reading);
  const message =
    "The file's format cannot be told. Give a glossary as CSV, TSV, XLSX, TBX or JSON, or a term list with a line for each segment, as WMT23 and the Automotive Test Suite write it.";
  return TERM_FORMATS.find((format) => format.recognises(reading)) ?? reading.refuse("unknown_format", message);
}

/**
 * What one file says about the terms, whatever the references are. The nested lists have an item for each scored
 * segment.
 */
export type Terms =
  /** The occurrences of a list are due even where the references lack them. */
  | { kind: "list"; occurrences: Occurrence[][] }
  | { kind: "glossary"; entries: GlossaryEntry[] }
  | { kind: "glossaries"; entries: HandoutTerm[][] }
  /** A glossary found these occurrences for an earlier version, and its file was not stored. */
  | { kind: "found"; occurrences: FoundTerm[][] };

/** The content of a glossary, or of a list with an item for every segment, scored or not. */
export type TermsFile = Extract<Terms, { kind: "list" | "glossary" }>;

export function readTermsFile(testSet: Source, reading: Reading, condition?: string): TermsFile {
  const format = termFormatOf(reading);
  if ("readList" in format)
    return { kind: "list", occurrences: collectList(reading, format.readList(reading), testSet) };
  const entries = collectGlossary(reading, format, condition);
  requireSource(reading, testSet);
  return { kind: "glossary", entries };
}

/** Reads a glossary or a per-segment list that is to annotate a test set. */
export function readTerms(testSet: TestSet, reading: Reading): Terms {
  if (hasTerms(testSet)) {
    reading.warn("terms_added", "The test set has annotations of its own. They stay, and these terms are added.");
  }
  const terms = readTermsFile(testSet, reading);
  if (terms.kind === "glossary") return terms;
  const occurrences = scoredOnly(terms.occurrences, testSet);
  occurrences.forEach(termCounter(reading, testSet));
  return { kind: "list", occurrences };
}

/**
 * Annotates a test set. Its own annotations stay, and nothing is handed out. `reading` is the file that has the terms.
 */
export function addTerms(testSet: TestSet, terms: Terms, reading: Reading, options: AnnotateOptions): Annotated {
  if (terms.kind === "list") {
    const listed = withWordsDueOnce(withLists(testSet, terms.occurrences), options.matchers.source);
    return { testSet: listed, unannotated: { dropped: [], neverFound: [] } };
  }
  const counted = { ...options, onFound: termCounter(reading, testSet) };
  if (terms.kind === "found") return annotateAsFound(testSet, terms.occurrences, counted);
  if (terms.kind === "glossaries") return annotate(testSet, (index) => terms.entries[index], counted);
  const annotated = annotate(testSet, () => terms.entries, counted);
  if (!hasTerms(annotated.testSet) && hasReferences(testSet)) {
    const message =
      "No entry stands in both a source segment and its reference, so there are no terms to score. Check the language pair and the order of the columns.";
    reading.warn("no_occurrences", message);
  }
  return annotated;
}

export function hasTerms({ segments }: TestSet): boolean {
  return segments.some(({ terms }) => terms.length > 0);
}

/** Adds the listed occurrences, except those of a term that the segment has already, which would be due twice. */
function withLists(testSet: TestSet, lists: Occurrence[][]): TestSet {
  const termOf = ({ source }: Occurrence): string => foldedKey(source, testSet.langs.source);
  const segments = testSet.segments.map((segment, index) => {
    const own = new Set(segment.terms.map(termOf));
    const added = own.size === 0 ? lists[index] : lists[index].filter((each) => !own.has(termOf(each)));
    return { ...segment, terms: segment.terms.concat(added) };
  });
  return { ...testSet, segments };
}

export function requireSource(reading: Reading, { segments }: Source): void {
  if (segments.some(({ source }) => source !== "")) return;
  reading.refuse("missing_source", "A glossary's terms are looked for in the source. Give the source too (--source).");
}

/**
 * Counts the terms that a file adds to a test set. A small glossary can stand in a long source any number of times,
 * and a test set with more forms than one file may hold could not be loaded back from its export.
 */
export function termCounter(reading: Reading, testSet: TestSet): (added: readonly HandoutTerm[]) => void {
  let forms = 0;
  const counter = (added: readonly HandoutTerm[]): void => {
    forms += formsOf(added);
    if (forms <= reading.limits.termForms) return;
    const message = `With this file, the annotations and hand-outs pass the limit of ${count(reading.limits.termForms, "target form")}. Leave out everyday words, or split the test set.`;
    reading.refuse("too_many_terms", message);
  };
  for (const { terms } of testSet.segments) counter(terms);
  for (const condition of testSet.conditions) {
    for (const terms of packCondition(condition).handout) if (terms !== SAME) counter(terms);
  }
  return counter;
}
