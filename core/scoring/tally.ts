import { rightOrWrong } from "../metrics/renderings.ts";
import { type Selection, type TermOutcomes, termsOf } from "../metrics/selection.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type Counts, noCounts, verdictOf } from "./verdict.ts";

export interface TalliedRendering {
  /** The name that `rightOrWrong` gives it. */
  key: string;
  /** This is `preferred` if any of its uses is. */
  outcome: "preferred" | "accepted" | "wrong";
  /** An accepted rendering as it was listed; a wrong one as it is most often spelt. */
  text: string;
  count: number;
  /** How many outputs use it. */
  systems: number;
  /** The index of the first output that uses it. */
  firstOutput: number;
  /** How many teams those are from, where outputs were added with their teams. */
  teams: number;
}

interface Uses extends Omit<TalliedRendering, "text"> {
  lastOutput: number;
  lastTeam?: string;
  spellings: { text: string; count: number }[];
}

const mostFirst = (a: { count: number }, b: { count: number }): number => b.count - a.count;

/** Counts the outcomes and the renderings of some occurrences, in any number of outputs. */
export class Tally {
  readonly counts: Counts = noCounts();
  readonly #uses = new Map<string, Uses>();

  static of(outcomes: readonly Outcome[]): Tally {
    const tally = new Tally();
    for (const outcome of outcomes) tally.add(outcome, 0);
    return tally;
  }

  /** How many renderings it holds. */
  get size(): number {
    return this.#uses.size;
  }

  /** One output's outcomes must all be added before the next one's, and one team's outputs likewise. */
  add(outcome: Outcome, output: number, team?: string): void {
    const verdict = verdictOf(outcome);
    this.counts[verdict]++;
    const key = rightOrWrong(outcome);
    if (key === undefined || !("rendering" in outcome)) return;
    let uses = this.#uses.get(key);
    if (!uses) {
      const kind = outcome.kind === "wrong" ? "wrong" : "accepted";
      uses = {
        key,
        outcome: kind,
        count: 0,
        systems: 1,
        teams: 0,
        firstOutput: output,
        lastOutput: output,
        spellings: [],
      };
      this.#uses.set(key, uses);
    }
    uses.count++;
    if (verdict === "preferred") uses.outcome = verdict;
    if (uses.lastOutput !== output) uses.systems++;
    uses.lastOutput = output;
    if (uses.lastTeam !== team) uses.teams++;
    uses.lastTeam = team;
    const text = outcome.kind === "wrong" ? outcome.text : outcome.form;
    const spelling = uses.spellings.find((known) => known.text === text);
    if (spelling) spelling.count++;
    else uses.spellings = [...uses.spellings, { text, count: 1 }];
  }

  /** Drops the wrong renderings with fewer uses, and says how many. `counts` keeps them. */
  forgetRarerThan(count: number): number {
    const before = this.size;
    for (const [key, uses] of this.#uses) if (uses.outcome === "wrong" && uses.count < count) this.#uses.delete(key);
    return before - this.size;
  }

  /** Every spelling of every wrong rendering, most frequent first. */
  wrongSpellings(): string[] {
    return [...this.#uses.values()]
      .filter(({ outcome }) => outcome === "wrong")
      .flatMap(({ spellings }) => spellings)
      .sort(mostFirst)
      .map(({ text }) => text);
  }

  /** Gives the renderings, the most frequent first. */
  renderings(): TalliedRendering[] {
    return Array.from(this.#uses.values(), ({ spellings, lastOutput, lastTeam, ...uses }) => ({
      ...uses,
      text: spellings.toSorted(mostFirst)[0].text,
    })).sort(mostFirst);
  }
}

export interface Rendering {
  /** A right rendering as it was listed; a wrong one as the output most often spells it. */
  text: string;
  count: number;
}

export interface TermExplanation {
  source: string;
  occurrences: number;
  /** Both lists of renderings have the most frequent first. */
  right: Rendering[];
  wrong: Rendering[];
  omitted: number;
  unknown: number;
}

export interface Explanation {
  /** The terms with the most misses come first. */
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
