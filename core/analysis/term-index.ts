import { hash } from "../base/hash.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";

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
