/**
 * What a glossary's rules ask of the words in a text: which capitals and letters they must keep, and whether words
 * that match both an accepted and a forbidden form are the one or the other.
 */
import type { TermRules } from "../base/test-set.ts";
import type { Token } from "../language/language.ts";
import type { Hit } from "./form-index.ts";
import { coverersAmong, covers, type Stretch } from "./stretch.ts";

type AnyHit = Hit<{ tokens: readonly Token[] }>;

/** Takes the rules of a term alone, and leaves out those that say nothing. */
export function rulesOf({ forbidden, caseSensitive, doNotTranslate }: TermRules): TermRules {
  return {
    ...(forbidden?.length ? { forbidden } : {}),
    ...(caseSensitive && { caseSensitive }),
    ...(doNotTranslate && { doNotTranslate }),
  };
}

export function hasRules({ forbidden, caseSensitive, doNotTranslate }: TermRules): boolean {
  return Boolean(forbidden ?? caseSensitive ?? doNotTranslate);
}

/** Joins what several rows say of one term. A form that one accepts is not forbidden by another. */
export function mergeRules(rows: readonly TermRules[], targets: readonly string[]): TermRules {
  const accepted = new Set(targets.map((form) => form.normalize()));
  return rulesOf({
    forbidden: [...new Set(rows.flatMap((row) => row.forbidden ?? []))].filter(
      (form) => !accepted.has(form.normalize()),
    ),
    caseSensitive: rows.find((row) => row.caseSensitive)?.caseSensitive,
    doNotTranslate: rows.find((row) => row.doNotTranslate)?.doNotTranslate,
  });
}

/** Whether a term asks for a form. One that does not only forbids some. */
export function hasTargets({ targets }: { targets: readonly string[] }): boolean {
  return targets.length > 0;
}

/** The tokens of a stretch as they are written, or the part of a compound that it marks. */
function writtenIn({ from, to }: Stretch, tokens: readonly Token[]): string[] {
  const first = Math.floor(from);
  return tokens.slice(first, Math.ceil(to)).map(({ written }, index) => {
    const offsetOf = (position: number): number => Math.round((position - first - index) * written.length);
    return written.slice(Math.max(0, offsetOf(from)), offsetOf(to));
  });
}

// Capitals and letters

const isCapital = (letter: string): boolean => letter !== letter.toLowerCase();
const isWord = (written: string): boolean => /^[\p{L}\p{M}\p{N}]/u.test(written);

/** Whether the words have their capitals where the form has them. An ending is free, as in "iPhones". */
export function keepsCase(hit: AnyHit, tokens: readonly Token[]): boolean {
  const words = writtenIn(hit, tokens).filter(isWord);
  return hit.form.tokens
    .filter((token) => token.isWord)
    .every(({ written }, index) => {
      const letters = [...(words.at(index) ?? "")];
      return [...written].every((letter, at) => at >= letters.length || isCapital(letter) === isCapital(letters[at]));
    });
}

/** Whether the words are a form in small letters, with only the capital that begins a sentence. */
export function opensSentence(hit: AnyHit, tokens: readonly Token[]): boolean {
  if (hit.form.tokens.some(({ written }) => isCapital(written)) || !Number.isInteger(hit.from)) return false;
  const before = tokens.slice(0, hit.from).findLast((token) => token.isWord || /^[.!?:]$/.test(token.text));
  return !before?.isWord && !isCapital(writtenIn(hit, tokens).join("").slice(1));
}

/**
 * Whether the form stands letter for letter. Grammar may attach something to it, as Finnish does a case ending and
 * Korean a particle, since no sentence could hold the name otherwise. It may not change or drop a letter.
 */
export function keepsLetters({ form, tier, from, to }: AnyHit, tokens: readonly Token[]): boolean {
  const textOf = (some: readonly Token[]): string => some.map(({ text }) => text).join(" ");
  return tier === "exact" || textOf(tokens.slice(Math.floor(from), Math.ceil(to))).includes(textOf(form.tokens));
}

// Forbidden forms

/**
 * Whether an accepted form explains the words of a forbidden one, so that they are no use of it. The longer of the
 * two wins, then the one that the words are closer to, and then the accepted one.
 */
export function excuses(accepted: AnyHit, forbidden: AnyHit, tokens: readonly Token[]): boolean {
  if (!covers(accepted, forbidden)) return false;
  if (!covers(forbidden, accepted)) return true;
  const [a, b] = [closeness(accepted, tokens), closeness(forbidden, tokens)];
  return (a.map((value, index) => value - b[index]).find(Boolean) ?? 0) >= 0;
}

/** Gives the measures of how close words are to a form, the weightiest first. */
function closeness(hit: AnyHit, tokens: readonly Token[]): number[] {
  const words = writtenIn(hit, tokens).join(" ");
  const form = hit.form.tokens.map(({ written }) => written).join(" ");
  const [lowerWords, lowerForm] = [words.toLowerCase(), form.toLowerCase()];
  let shared = 0;
  while (shared < lowerForm.length && lowerWords[shared] === lowerForm[shared]) shared++;
  const isJoined = "isJoined" in hit.form;
  return [Number(hit.tier === "exact"), Number(!isJoined), shared, -form.length, Number(words.startsWith(form))];
}

/**
 * Gives each use of a forbidden form to an occurrence that forbids it. The missed occurrences take theirs first. What
 * is left goes to the nearest matched one, unless the references have as many such words left over: those translate
 * something else in the segment. `found` has the uses that each occurrence forbids, and `tolerated` a count for each.
 */
export function blame<Use extends Stretch>(
  found: readonly (readonly Use[])[],
  matches: readonly (Stretch | undefined)[],
  tolerated: (occurrence: number) => number,
): { uses: (Use | undefined)[]; leftOver: number[] } {
  const uses: (Use | undefined)[] = found.map(() => undefined);
  const leftOver = found.map(() => 0);
  const matchedOver = coverersAmong(matches.filter((match) => match !== undefined));
  const given = new Set<number>();
  const groups = Array.from(Map.groupBy(found.keys(), (occurrence) => found[occurrence]));
  const freeAmong = (list: readonly Use[]): Use[] =>
    list.filter((use) => !given.has(use.from) && matchedOver(use).length === 0);
  const give = (occurrence: number, use: Use): void => {
    uses[occurrence] = use;
    given.add(use.from);
  };
  for (const [list, occurrences] of groups) {
    const missed = occurrences.filter((occurrence) => !matches[occurrence]);
    for (const [index, use] of freeAmong(list).slice(0, missed.length).entries()) give(missed[index], use);
  }
  for (const [list, occurrences] of groups) {
    const free = freeAmong(list);
    for (const occurrence of occurrences) leftOver[occurrence] = free.length;
    for (const use of free.slice(tolerated(occurrences[0])).slice(0, occurrences.length)) {
      const distance = (occurrence: number): number => Math.abs((matches[occurrence]?.from ?? 0) - use.from);
      const open = occurrences.filter((each) => !uses[each]);
      if (open.length === 0) break;
      const nearest = open.reduce((a, b) => (distance(b) < distance(a) ? b : a));
      give(nearest, use);
    }
  }
  return { uses, leftOver };
}
