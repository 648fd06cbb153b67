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

function areEqual(a: readonly HandoutTerm[], b: readonly HandoutTerm[]): boolean {
  const isEqual = ({ source, targets }: HandoutTerm, index: number): boolean =>
    source === b[index].source &&
    targets.length === b[index].targets.length &&
    targets.every((form, place) => form === b[index].targets[place]);
  return a === b || (a.length === b.length && a.every(isEqual));
}
