/** A corpus is one version of a test set, indexed by term. Every view by term or by segment starts from one. */

import { hash } from "../base/hash.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { TermRules, TestSet } from "../base/test-set.ts";
import { foldedKey, type Languages } from "../language/language.ts";
import type { SegmentValue } from "../metrics/external.ts";
import type { ScoringSettings } from "../metrics/metric.ts";
import { type Outline, outlineOf } from "../metrics/outline.ts";
import { matchersFor } from "../terms/matcher.ts";
import type { Outcome } from "../terms/outcome.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import { mergeRules } from "../terms/rules.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";

/** An occurrence is named by the index of its segment, and its own index within that. */
export interface OccurrenceIndex {
  segment: number;
  occurrence: number;
}

export interface Term {
  id: string;
  /** This is the term as its first occurrence spells it. */
  source: string;
  places: OccurrenceIndex[];
}

interface TermIndex {
  /** The terms are keyed by id, and come in the order of their first appearance, as in `termsOf`. */
  terms: Map<string, Term>;
  /** For each segment, this holds the term of each occurrence. */
  bySegment: Term[][];
}

/** This is the part of a corpus that the Worker keeps between requests. */
export interface IndexedVersion extends TermIndex {
  testSet: TestSet;
  outline: Outline;
  settings: ScoringSettings;
  /** This counts the characters of the sources and the references. */
  characters: number;
  occurrences: number;
  /** For each segment, this counts the occurrences before it. */
  occurrencesBefore: number[];
}

export interface Corpus extends IndexedVersion {
  languages: Languages;
}

/** The outcomes are the stored ones, and are empty where the test set has no terms. */
export interface JudgedOutput {
  lines: readonly string[];
  outcomes: readonly (readonly Outcome[])[];
  /** Each external metric that has scored the output has a value for every segment, under its id. */
  values?: ReadonlyMap<string, readonly SegmentValue[]>;
}

const LONGEST_ID = 80;
const OCCURRENCES_PER_STEP = 500;
const SPACE_WITHIN_CJK = /(?<=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]) (?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー])/gu;

/**
 * Gives the id that names a term in a URL, in every version of its test set. Percent-encoding would not do: a browser
 * resolves `%2E%2E` as `..`, and a long term would pass the limit on a URL.
 */
export function termId(source: string, language: string): string {
  const id = foldedKey(source, language)
    .replace(SPACE_WITHIN_CJK, "")
    .replace(/[^\p{L}\p{M}\p{N} ]/gu, (symbol) => `_${symbol.codePointAt(0)?.toString(16)}`)
    .replaceAll(" ", "-");
  const characters = [...id];
  if (characters.length <= LONGEST_ID) return id || "_";
  return `${characters.slice(0, LONGEST_ID).join("")}~${hash(id).toString(36)}`;
}

function* indexTerms({ segments, langs }: TestSet): Steps<TermIndex> {
  const index: TermIndex = { terms: new Map(), bySegment: [] };
  const ids = new Map<string, string>();
  const isStepDone = pace(OCCURRENCES_PER_STEP);
  for (const [segment, { terms }] of segments.entries()) {
    index.bySegment.push(
      terms.map(({ source }, occurrence) => {
        const id = ids.get(source) ?? termId(source, langs.source);
        ids.set(source, id);
        const term = index.terms.get(id) ?? { id, source, places: [] };
        index.terms.set(id, term);
        term.places.push({ segment, occurrence });
        return term;
      }),
    );
    if (isStepDone(terms.length)) yield;
  }
  return index;
}

export function* indexVersion(testSet: TestSet, settings: ScoringSettings): Steps<IndexedVersion> {
  let [characters, occurrences] = [0, 0];
  const occurrencesBefore: number[] = [];
  for (const { source, references, terms } of testSet.segments) {
    occurrencesBefore.push(occurrences);
    characters += references.reduce((sum, { length }) => sum + length, source.length);
    occurrences += terms.length;
  }
  const counts = { characters, occurrences, occurrencesBefore };
  return { testSet, outline: outlineOf(testSet), settings, ...counts, ...(yield* indexTerms(testSet)) };
}

/** Gives the numbers by which packed outcomes know these occurrences. */
export function numbersOf({ occurrencesBefore }: Corpus, places: readonly OccurrenceIndex[]): number[] {
  return places.map(({ segment, occurrence }) => occurrencesBefore[segment] + occurrence);
}

/** Finds a term by its id, or as it is written. */
export function findTerm({ terms, testSet }: Corpus, name: string): Term | undefined {
  return terms.get(name) ?? terms.get(termId(name, testSet.langs.source));
}

/** Gives the forms that any of a term's occurrences lists. */
export function targetsOf({ segments }: TestSet, { places }: Term): string[] {
  return [...new Set(places.flatMap(({ segment, occurrence }) => segments[segment].terms[occurrence].targets))];
}

/** The rules that any of a term's occurrences has. */
export function rulesOfTerm({ segments }: TestSet, { places }: Term): TermRules {
  return mergeRules(
    places.map(({ segment, occurrence }) => segments[segment].terms[occurrence]),
    [],
  );
}

const CHARACTERS_PER_PAGE = 40_000;

/** A page has `most` segments, or fewer if they are so long that they would pass `room` characters. */
export function segmentsPerPage({ testSet, characters }: Corpus, most: number, room = CHARACTERS_PER_PAGE): number {
  return Math.max(1, Math.min(most, Math.round((room * testSet.segments.length) / characters)));
}

/** One step looks for terms in this much source text. */
export const CHARACTERS_PER_STEP = 2500;

interface AcceptedForm {
  text: string;
  preferred: boolean;
  /** So many of the term's occurrences accept this form. */
  occurrences: number;
}

/** Gives a term's accepted forms, the preferred ones first. They depend on the references, and on no output. */
export function* formsOf({ testSet, settings, languages, bySegment }: Corpus, term: Term): Steps<AcceptedForm[]> {
  const matchers = matchersFor(languages, settings.matching);
  const preferredForms = new PreferredForms(testSet.langs);
  const segments = [...new Set(term.places.map(({ segment }) => segment))];
  const forms = new Map<string, AcceptedForm>();
  const isStepDone = pace(CHARACTERS_PER_STEP);
  for (const index of segments) {
    const segment = testSet.segments[index];
    const found = new SegmentTerms(segment, matchers);
    preferredForms.add(segment.terms, found);
    for (const due of found.dues.filter((_, occurrence) => bySegment[index][occurrence] === term)) {
      for (const [key, [{ text }]] of Map.groupBy(due.forms, (form) => form.key)) {
        const form = forms.get(key) ?? { text, preferred: false, occurrences: 0 };
        form.occurrences++;
        forms.set(key, form);
      }
    }
    if (isStepDone(segment.source.length)) yield;
  }
  const owners = segments.flatMap((index) => bySegment[index]);
  for (const [index, key] of preferredForms.keys().entries()) {
    const form = owners[index] === term ? forms.get(key) : undefined;
    if (form) form.preferred = true;
  }
  return [...forms.values()].sort((a, b) => Number(b.preferred) - Number(a.preferred) || b.occurrences - a.occurrences);
}
