/** Adds conditions and their hand-outs to a test set, and warns of hand-outs that seem to have been forgotten. */

import { Refusal, type Warning } from "../../base/refusal.ts";
import {
  allSegments,
  type Condition,
  DEFAULT_CONDITION,
  type HandoutTerm,
  type Occurrence,
  type TestSet,
} from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import { Glossary } from "../../terms/glossary.ts";
import type { Matcher } from "../../terms/matcher.ts";
import { hasRules, rulesOf } from "../../terms/rules.ts";
import { LIMITS } from "../files/limits.ts";
import type { Reading } from "../files/reading.ts";
import type { TermsFile } from "./terms.ts";
import { termCounter } from "./terms.ts";

/** These names say that teams get no terms. WMT26's "sample" hands out translations, which Termboard does not hold. */
const MEANT_EMPTY = /^(?:no[\s_-]?(?:terms?|terminology|glossary|dict(?:ionary)?)|none|default|sample)$/i;
const MEANT_FILLED = /proper|random|term|gloss|dict/i;

function isEmpty({ handout, glossary }: Condition): boolean {
  return !glossary && handout.every(({ length }) => length === 0);
}

/** Whether a test set has only the empty default condition, which it gets when it declares none. */
export function declaresNoCondition(conditions: readonly Condition[]): boolean {
  return conditions.every((condition) => condition.name === DEFAULT_CONDITION && isEmpty(condition));
}

/**
 * Warns of the conditions whose hand-out seems to have been forgotten. One may be empty on purpose, as the control: its
 * name says so, or else it is the only empty one among several, and its name promises no terms.
 */
export function emptyHandoutWarnings(conditions: readonly Condition[], warnedOf: string[] = []): Warning[] {
  const empty = conditions.filter(isEmpty).map(({ name }) => name);
  const isControl = (name: string): boolean =>
    MEANT_EMPTY.test(name) || (empty.length === 1 && conditions.length > 1 && !MEANT_FILLED.test(name));
  return empty
    .filter((name) => !isControl(name) && !warnedOf.includes(name))
    .map((name) => ({
      code: "empty_handout",
      message: `The condition ${quote(name)} hands out no term. If its teams should get some, give it a hand-out at the first import: it cannot get one later.`,
    }));
}

/** A condition's glossary or term list, and the reading that takes its warnings. */
interface HandoutFile {
  terms: TermsFile;
  reading: Reading;
}

/** Adds a condition that hands out a glossary's entries, a per-segment list, or nothing. It never reads a reference. */
export function withCondition(
  testSet: TestSet,
  name: string,
  file: HandoutFile | undefined,
  matcher: Matcher,
): TestSet {
  const handout = file ? handoutOf(testSet, file, matcher) : allSegments(testSet).map(() => []);
  if (file && handout.every((terms) => terms.length === 0)) {
    const message = `The condition ${quote(name)} hands out no term. Check the file and the language pair.`;
    file.reading.warn("empty_handout", message);
  }
  return { ...testSet, conditions: [...testSet.conditions, { name: name.normalize().trim(), handout }] };
}

function handoutOf(testSet: TestSet, { terms, reading }: HandoutFile, matcher: Matcher): HandoutTerm[][] {
  const counter = termCounter(reading, testSet);
  const handOut = (occurrences: Occurrence[]): HandoutTerm[] => {
    counter(occurrences);
    return occurrences.map(asHandedOut);
  };
  if (terms.kind === "list") return terms.occurrences.map(handOut);
  const glossary = new Glossary(terms.entries, matcher);
  return allSegments(testSet).map(({ source }) => handOut(glossary.findIn(source)));
}

/** A hand-out cannot mark a preferred form, so that form comes first. */
function asHandedOut(occurrence: Occurrence): HandoutTerm {
  const { source, targets, preferred } = occurrence;
  const term = { source, targets: [...new Set(preferred === undefined ? targets : [preferred, ...targets])] };
  return hasRules(occurrence) ? { ...term, ...rulesOf(occurrence) } : term;
}

/** Refuses a further condition that the test set cannot take. */
export function checkCondition({ conditions }: TestSet, givenName: string): void {
  const name = givenName.normalize().trim();
  const refuse = (code: string, message: string): never => {
    throw new Refusal({ code, message });
  };
  if (!name || [...name].length > LIMITS.nameCharacters) {
    refuse("invalid_condition", `A condition needs a name, of up to ${count(LIMITS.nameCharacters, "character")}.`);
  }
  if (conditions.some((condition) => condition.name === name)) {
    refuse("invalid_condition", `The test set has a condition ${quote(name)} already. Give each a name of its own.`);
  }
  if (conditions.length >= LIMITS.conditions) {
    refuse(
      "too_many_conditions",
      `The test set passes the limit of ${count(LIMITS.conditions, "condition")}. Declare fewer.`,
    );
  }
}
