import { rightOrWrong } from "../metrics/renderings.ts";
import type { Outcome } from "../terms/outcome.ts";
import { type Counts, noCounts, verdictOf } from "./verdict.ts";

export interface TalliedRendering {
  /** As `rightOrWrong` names it. */
  key: string;
  /** `preferred` if any of its uses is. */
  outcome: "preferred" | "accepted" | "wrong";
  /** An accepted rendering as it was listed; a wrong one as it is most often spelt. */
  text: string;
  count: number;
  /** How many outputs use it. */
  systems: number;
  /** The first of them. */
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

  /** Most frequent first. */
  renderings(): TalliedRendering[] {
    return Array.from(this.#uses.values(), ({ spellings, lastOutput, lastTeam, ...uses }) => ({
      ...uses,
      text: spellings.toSorted(mostFirst)[0].text,
    })).sort(mostFirst);
  }
}
