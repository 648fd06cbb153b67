import type { Term } from "../analysis/corpus.ts";
import { pace, type Steps } from "../base/steps.ts";
import type { Language } from "../language/language.ts";
import type { Tally } from "../scoring/tally.ts";
import { qValue } from "../term-banks/bank.ts";

const RENDERINGS_PER_STEP = 500;

/** This is a wrong rendering of a term, which may be a variant that the annotation lacks. */
export interface VariantCandidate {
  term: string;
  source: string;
  /** This is its commonest spelling, put on one line. */
  form: string;
  q: number;
  count: number;
  outputs: number;
  teams: number;
  /** `key` and `firstOutput` tell where to find an example. */
  key: string;
  firstOutput: number;
}

/**
 * Ranks the wrong renderings by Q-value, highest first. `tallies` has one tally for each term. Every located rendering
 * counts as an aligned pair, right or wrong, so a word that is the accepted form of another term ranks lower.
 */
export function* rankCandidates(
  terms: readonly Term[],
  tallies: readonly Tally[],
  language: Language,
): Steps<VariantCandidate[]> {
  const typeOf = (text: string): string =>
    language
      .tokenize(text)
      .flatMap(({ isWord, stem }) => (isWord ? stem : []))
      .join(" ");
  const sourceTypes = new Map<string, number>();
  const pairs: { candidate: Omit<VariantCandidate, "q">; type: string; targetTypes: number }[] = [];
  const isStepDone = pace(RENDERINGS_PER_STEP);
  for (const [index, { id, source }] of terms.entries()) {
    const renderings = tallies[index].renderings().map((rendering) => ({ ...rendering, type: typeOf(rendering.text) }));
    const types = new Set(renderings.map(({ type }) => type));
    for (const type of types) sourceTypes.set(type, (sourceTypes.get(type) ?? 0) + 1);
    for (const { outcome, text, type, count, systems, teams, key, firstOutput } of renderings) {
      if (outcome !== "wrong") continue;
      const form = text.replace(/[\s\p{Cc}]+/gu, " ");
      const candidate = { term: id, source, form, count, outputs: systems, teams, key, firstOutput };
      pairs.push({ candidate, type, targetTypes: types.size });
    }
    if (isStepDone(renderings.length)) yield;
  }
  return pairs
    .map(({ candidate, type, targetTypes }) => ({
      ...candidate,
      q: qValue(candidate.count, targetTypes, sourceTypes.get(type) ?? 1),
    }))
    .sort((a, b) => b.q - a.q || b.teams - a.teams || b.count - a.count);
}
