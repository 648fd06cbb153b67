import { packCondition, SAME } from "../../base/repeated-handouts.ts";
import type { HandoutTerm, Source, TestSet } from "../../base/test-set.ts";
import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";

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
    for (const { targets } of added) forms += targets.length;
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
