import type { HandoutTerm } from "../base/test-set.ts";

/** Terms as WMT hands them out in JSON. One target is a string, and several are a list. */
export function tableOf(terms: HandoutTerm[]): Record<string, string | string[]> {
  const entries = Object.entries(glossaryTableOf(terms));
  return Object.fromEntries(entries.map(([source, targets]) => [source, targets.length === 1 ? targets[0] : targets]));
}

/** Each source once, with all its targets. */
export function glossaryTableOf(terms: HandoutTerm[]): Record<string, string[]> {
  return Object.fromEntries(
    Array.from(
      Map.groupBy(terms, ({ source }) => source),
      ([source, repeats]) => [source, [...new Set(repeats.flatMap(({ targets }) => targets))]],
    ),
  );
}
