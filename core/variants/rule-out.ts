/**
 * To rule out words is to say that they are no form of a term, although they match one by inflection or as a compound.
 * It never changes where a term is due. An occurrence that the references have only in such words is still scored, and
 * the import report then lists it among those that the references lack.
 */
import { CHARACTERS_PER_STEP, termId } from "../analysis/corpus.ts";
import { Refusal } from "../base/refusal.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Langs, Occurrence, TestSet } from "../base/test-set.ts";
import { quote } from "../base/wording.ts";
import { foldedKey } from "../language/language.ts";
import type { Matchers } from "../terms/matcher.ts";
import { acceptedForms, accepts, SegmentTerms } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";
import type { AmendedTestSet, Variant } from "./widen.ts";

/** Ruled-out words are stored in this form, and so kept from version to version. */
export interface RuledOutWords {
  source: string;
  form: string;
}

/** A listed form always counts, so words that have since been accepted as a variant are left out. */
function ruleOutIn(occurrence: Occurrence, added: readonly string[], langs: Langs): Occurrence {
  const { ruledOut: own = [], ...rest } = occurrence;
  const byKey = Map.groupBy([...own, ...added], (words) => foldedKey(words, langs.target));
  const ruledOut = Array.from(byKey.values(), ([words]) => words).filter((words) => !accepts(rest, words, langs));
  return ruledOut.length > 0 ? { ...rest, ruledOut } : rest;
}

/** Rules the words out in every occurrence of their terms. Call it after the variants have been added. */
export function ruleOutAll(testSet: TestSet, all: readonly RuledOutWords[]): TestSet {
  const { langs } = testSet;
  const byTerm = Map.groupBy(all, ({ source }) => termId(source, langs.source));
  const amend = (occurrence: Occurrence): Occurrence => {
    const added = byTerm.size > 0 ? byTerm.get(termId(occurrence.source, langs.source)) : undefined;
    if (!added && !occurrence.ruledOut) return occurrence;
    return ruleOutIn(occurrence, added?.map(({ form }) => form) ?? [], langs);
  };
  const segments = testSet.segments.map((segment) => {
    const terms = segment.terms.map(amend);
    return terms.every((occurrence, index) => occurrence === segment.terms[index]) ? segment : { ...segment, terms };
  });
  return { ...testSet, segments };
}

function requireRulable({ segments, langs }: TestSet, { term, form }: Variant): void {
  const key = foldedKey(form, langs.target);
  const isSame = (words: string): boolean => foldedKey(words, langs.target) === key;
  const isListed = term.places.some(({ segment, occurrence }) =>
    acceptedForms(segments[segment].terms[occurrence], segments[segment].references[0]).some(isSame),
  );
  if (isListed) {
    const cause = `${quote(form)} is a listed form of ${quote(term.source)}, so it cannot be ruled out.`;
    throw new Refusal({ code: "listed_form", message: `${cause} Take it out of the annotations, in a new version.` });
  }
  if (term.places.every(({ segment, occurrence }) => segments[segment].terms[occurrence].ruledOut?.some(isSame))) {
    const message = `${quote(form)} is ruled out for ${quote(term.source)} already.`;
    throw new Refusal({ code: "already_ruled_out", message });
  }
}

/** Rules out an organiser's choice of words. A listed form is refused, and so are words that are ruled out already. */
export function withRuledOut({ testSet, changed }: AmendedTestSet, chosen: readonly Variant[]): AmendedTestSet {
  for (const each of chosen) requireRulable(testSet, each);
  const segments = chosen.flatMap(({ term }) => term.places.map(({ segment }) => segment));
  return {
    testSet: ruleOutAll(
      testSet,
      chosen.map(({ term, form }) => ({ source: term.source, form })),
    ),
    changed: [...new Set([...changed, ...segments])].sort((a, b) => a - b),
  };
}

/** Counts the occurrences that a reference has in the chosen words, and that none has once the test set is amended. */
export function* lostInReferences(
  original: TestSet,
  amended: TestSet,
  { term, form }: Variant,
  matchers: Matchers,
): Steps<number> {
  const key = foldedKey(form, original.langs.target);
  const isStepDone = pace(CHARACTERS_PER_STEP);
  let lost = 0;
  for (const [index, places] of Map.groupBy(term.places, ({ segment }) => segment)) {
    const [before, after] = [original, amended].map(({ segments }) => new SegmentTerms(segments[index], matchers));
    for (const { occurrence } of places) {
      const found = before.inReference(occurrence);
      if (!found || after.inReference(occurrence)) continue;
      const words = found.reference.text.slice(...spanOf(found.match, found.reference.tokens));
      if (foldedKey(words, original.langs.target) === key) lost++;
    }
    if (isStepDone(original.segments[index].source.length)) yield;
  }
  return lost;
}
