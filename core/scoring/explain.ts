import { type Selection, type TermOutcomes, termsOf } from "../metrics/selection.ts";
import { Tally } from "./tally.ts";

export interface Rendering {
  /** A right rendering as it was listed; a wrong one as the output most often spells it. */
  text: string;
  count: number;
}

export interface TermExplanation {
  source: string;
  occurrences: number;
  /** Most frequent first. */
  right: Rendering[];
  /** Most frequent first. */
  wrong: Rendering[];
  omitted: number;
  unknown: number;
}

export interface Explanation {
  /** Those with the most misses first. */
  terms: TermExplanation[];
  misses: number;
  /** The percentage of misses whose wrong rendering was found. Left out when there is no miss. */
  locatedShare?: number;
}

export function explain(selection: Selection): Explanation {
  const terms = selection.outcomes.length === 0 ? [] : termsOf(selection).map(explainTerm);
  terms.sort((a, b) => missesOf(b) - missesOf(a));
  const misses = terms.reduce((sum, term) => sum + missesOf(term), 0);
  if (misses === 0) return { terms, misses };
  return { terms, misses, locatedShare: (100 * total(terms.flatMap(({ wrong }) => wrong))) / misses };
}

function explainTerm({ source, outcomes }: TermOutcomes): TermExplanation {
  const tally = Tally.of(outcomes);
  const renderings = (areWrong: boolean): Rendering[] =>
    tally
      .renderings()
      .flatMap(({ outcome, text, count }) => ((outcome === "wrong") === areWrong ? { text, count } : []));
  const { omitted, unknown } = tally.counts;
  return {
    source,
    occurrences: outcomes.length,
    right: renderings(false),
    wrong: renderings(true),
    omitted,
    unknown,
  };
}

function missesOf({ occurrences, right }: TermExplanation): number {
  return occurrences - total(right);
}

export function total(renderings: Rendering[]): number {
  return renderings.reduce((sum, { count }) => sum + count, 0);
}
