import { hash } from "../base/hash.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import { foldedKey, type Languages } from "../language/language.ts";
import type { ScoringSettings } from "../metrics/metric.ts";
import { type Outline, outlineOf } from "../metrics/outline.ts";
import { matchersFor } from "../terms/matcher.ts";
import type { Outcome } from "../terms/outcome.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";

/** Where an occurrence is: the index of its segment, and its own index there. */
export interface Place {
  segment: number;
  occurrence: number;
}

export interface Term {
  id: string;
  /** As it was first written. */
  source: string;
  places: Place[];
}

export interface TermIndex {
  /** By id, in order of first appearance, as in `termsOf`. */
  terms: Map<string, Term>;
  /** For each segment, the term of each occurrence. */
  bySegment: Term[][];
}

const LONGEST_ID = 80;
const OCCURRENCES_PER_STEP = 500;
const SPACE_WITHIN_CJK = /(?<=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]) (?=[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー])/gu;

/**
 * Names a term in an address, in every version of its test set. Percent-encoding would not do: a browser resolves
 * `%2E%2E` as `..`, and a long term would pass the limit on a URL.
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

export function* indexTerms({ segments, langs }: TestSet): Steps<TermIndex> {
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

/** The forms that any of a term's occurrences lists. */
export function targetsOf({ segments }: TestSet, { places }: Term): string[] {
  return [...new Set(places.flatMap(({ segment, occurrence }) => segments[segment].terms[occurrence].targets))];
}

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

export interface AcceptedForm {
  text: string;
  preferred: boolean;
  /** How many of the term's occurrences accept it. */
  occurrences: number;
}

/** A term's accepted forms, the preferred ones first. They depend on the references, and on no output. */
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
