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
import { LIMITS } from "../files/limits.ts";
import type { Reading } from "../files/reading.ts";
import { collectGlossary } from "./entries.ts";
import { collectList } from "./term-lists.ts";
import { requireSource, termCounter, termFormatOf } from "./terms.ts";

/** These names say that teams get no terms. WMT26's "sample" hands out translations, which Termboard does not hold. */
const MEANT_EMPTY = /^(?:no[\s_-]?(?:terms?|terminology|glossary|dict(?:ionary)?)|none|default|sample)$/i;
const MEANT_FILLED = /proper|random|term|gloss|dict/i;

function isEmpty({ handout, glossary }: Condition): boolean {
  return !glossary && handout.every(({ length }) => length === 0);
}

/** Tells the one condition that a test set gets when it declares none. */
export function isStandIn(conditions: readonly Condition[]): boolean {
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

/** Declared conditions follow those of the test set's file, and replace the one that stands in for none. */
export function withConditions(
  testSet: TestSet,
  declared: { name: string; terms?: Reading }[],
  matcher: Matcher,
): TestSet {
  if (declared.length === 0) return testSet;
  return declared.reduce(
    (set, { name, terms }) => withHandout(set, name, terms, matcher),
    isStandIn(testSet.conditions) ? { ...testSet, conditions: [] } : testSet,
  );
}

/** Adds a condition that hands out a glossary's entries, a per-segment list, or nothing. It never reads a reference. */
function withHandout(testSet: TestSet, name: string, reading: Reading | undefined, matcher: Matcher): TestSet {
  const tidyName = name.normalize().trim();
  checkCondition(testSet, tidyName);
  const handout = reading ? readHandout(testSet, reading, matcher) : allSegments(testSet).map(() => []);
  if (handout.every((terms) => terms.length === 0)) {
    reading?.warn(
      "empty_handout",
      `The condition ${quote(name)} hands out no term. Check the file and the language pair.`,
    );
  }
  return { ...testSet, conditions: [...testSet.conditions, { name: tidyName, handout }] };
}

function readHandout(testSet: TestSet, reading: Reading, matcher: Matcher): HandoutTerm[][] {
  const counter = termCounter(reading, testSet);
  const handOut = (occurrences: Occurrence[]): HandoutTerm[] => {
    counter(occurrences);
    return occurrences.map(asHandedOut);
  };
  const format = termFormatOf(reading);
  if ("readList" in format) return collectList(reading, format.readList(reading), testSet).map(handOut);
  const glossary = new Glossary(collectGlossary(reading, format), matcher);
  requireSource(reading, testSet);
  return allSegments(testSet).map(({ source }) => handOut(glossary.findIn(source)));
}

/** A hand-out has no marks, so the preferred form comes first. */
function asHandedOut({ source, targets, preferred }: Occurrence): HandoutTerm {
  return { source, targets: [...new Set(preferred === undefined ? targets : [preferred, ...targets])] };
}

function checkCondition({ conditions }: TestSet, name: string): void {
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
