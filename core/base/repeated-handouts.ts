/**
 * A test set of documents may hand out one long glossary with segment after segment. In memory, such segments share
 * one array. In a file, all but the first of them have the word "same" in its place.
 */
import type { Condition, HandoutTerm } from "./test-set.ts";

export const SAME = "same";

/** A shorter list is written out each time, so that a line can be read by itself. */
export const FEWEST_SHARED = 50;

export interface PackedCondition extends Omit<Condition, "handout"> {
  handout: (HandoutTerm[] | typeof SAME)[];
}

export function packCondition(condition: Condition): PackedCondition {
  const { handout } = condition;
  const isRepeat = (terms: HandoutTerm[], index: number): boolean =>
    index > 0 && terms.length >= FEWEST_SHARED && areEqual(terms, handout[index - 1]);
  return { ...condition, handout: handout.map((terms, index) => (isRepeat(terms, index) ? SAME : terms)) };
}

export function unpackCondition(condition: PackedCondition): Condition {
  let last: HandoutTerm[] = [];
  const handout = condition.handout.map((terms) => {
    if (terms !== SAME) last = terms;
    return last;
  });
  return { ...condition, handout };
}

function areSameForms(a: readonly string[] = [], b: readonly string[] = []): boolean {
  return a.length === b.length && a.every((form, place) => form === b[place]);
}

function areEqual(a: readonly HandoutTerm[], b: readonly HandoutTerm[]): boolean {
  const isEqual = (term: HandoutTerm, index: number): boolean =>
    term.source === b[index].source &&
    term.caseSensitive === b[index].caseSensitive &&
    term.doNotTranslate === b[index].doNotTranslate &&
    areSameForms(term.targets, b[index].targets) &&
    areSameForms(term.forbidden, b[index].forbidden);
  return a === b || (a.length === b.length && a.every(isEqual));
}
