import { keyOf } from "../metrics/renderings.ts";
import type { Selection } from "../metrics/selection.ts";
import type { BareOutcome, Found, Outcome } from "../terms/outcome.ts";
import { type Counts, isMiss, noCounts, type OutcomeName, outcomeNameOf } from "./outcome-names.ts";

export interface TalliedRendering {
  /** The name that `rightOrWrong` gives it. */
  key: string;
  /** This is `preferred` if any of its uses is. */
  outcome: "preferred" | "accepted" | "forbidden" | "wrong";
  /** An accepted rendering as it was listed; any other as it is most often spelt. */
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
  lastTeam: string | undefined;
  /** Most renderings have one spelling, so only the others are counted, in a list that is made when it is needed. */
  firstSpelling: string;
  otherSpellings: Rendering[] | undefined;
}

function spellingsOf({ count, firstSpelling, otherSpellings = [] }: Uses): Rendering[] {
  return [{ text: firstSpelling, count: count - total(otherSpellings) }, ...otherSpellings];
}

const mostFirst = (a: { count: number }, b: { count: number }): number => b.count - a.count;

/** Counts the outcomes and the renderings of some occurrences, in any number of outputs. */
export class Tally {
  readonly counts: Counts = noCounts();
  readonly #uses = new Map<string, Uses>();
  /** Most matches of a term have the same rendering as the one before, and so need no key and no look-up. */
  #lastMatched: string | undefined;
  #usesOfLastMatched: Uses | undefined;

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
  add(outcome: BareOutcome, output: number, team?: string): void {
    const name = outcomeNameOf(outcome);
    this.counts[name]++;
    if (!("rendering" in outcome)) return;
    const text = outcome.kind === "matched" ? outcome.form : outcome.text;
    const uses = this.#usesOf(outcome, text, output);
    uses.count++;
    if (name === "preferred") uses.outcome = name;
    if (uses.lastOutput !== output) uses.systems++;
    uses.lastOutput = output;
    if (uses.lastTeam !== team) uses.teams++;
    uses.lastTeam = team;
    if (text === uses.firstSpelling) return;
    const spelling = uses.otherSpellings?.find((known) => known.text === text);
    if (spelling) spelling.count++;
    else uses.otherSpellings = [...(uses.otherSpellings ?? []), { text, count: 1 }];
  }

  /** Finds the uses of an outcome's rendering, or starts them at 0. */
  #usesOf(outcome: Found, text: string, output: number): Uses {
    const { kind, rendering } = outcome;
    if (kind === "matched" && rendering === this.#lastMatched && this.#usesOfLastMatched)
      return this.#usesOfLastMatched;
    const key = keyOf(outcome);
    let uses = this.#uses.get(key);
    if (!uses) {
      uses = {
        key,
        outcome: kind === "matched" ? "accepted" : kind,
        count: 0,
        systems: 1,
        teams: 0,
        firstOutput: output,
        lastOutput: output,
        lastTeam: undefined,
        firstSpelling: text,
        otherSpellings: undefined,
      };
      this.#uses.set(key, uses);
    }
    if (kind === "matched") {
      this.#lastMatched = rendering;
      this.#usesOfLastMatched = uses;
    }
    return uses;
  }

  /** Drops the wrong renderings with fewer uses, and says how many. `counts` keeps them. */
  forgetRarerThan(count: number): number {
    const before = this.size;
    for (const [key, uses] of this.#uses) if (uses.outcome === "wrong" && uses.count < count) this.#uses.delete(key);
    return before - this.size;
  }

  /** Every spelling of every wrong or forbidden rendering, most frequent first. */
  wrongSpellings(): string[] {
    return [...this.#uses.values()]
      .filter(({ outcome }) => isMiss(outcome))
      .flatMap(spellingsOf)
      .sort(mostFirst)
      .map(({ text }) => text);
  }

  /** Gives the renderings, the most frequent first. */
  renderings(): TalliedRendering[] {
    return Array.from(this.#uses.values(), (uses) => {
      const { key, outcome, count, systems, teams, firstOutput } = uses;
      return { key, outcome, count, systems, teams, firstOutput, text: spellingsOf(uses).sort(mostFirst)[0].text };
    }).sort(mostFirst);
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
  /** The lists of renderings have the most frequent first. */
  right: Rendering[];
  wrong: Rendering[];
  /** This is left out unless the term forbids a form. `avoided` counts the occurrences that only forbid, and have none. */
  forbidden?: Rendering[];
  avoided?: number;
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

interface Judged {
  source: string;
  term: number;
  forbids?: string;
  outcome: Outcome;
}

export function explain({ outline, segments, outcomes }: Selection): Explanation {
  const judged = segments.flatMap((segment) =>
    (outcomes.at(segment) ?? []).map(
      (outcome, index): Judged => ({ ...outline.segments[segment].terms[index], outcome }),
    ),
  );
  const terms = Array.from(Map.groupBy(judged, ({ term }) => term).values(), explainTerm);
  terms.sort((a, b) => missesOf(b) - missesOf(a));
  const misses = terms.reduce((sum, term) => sum + missesOf(term), 0);
  if (misses === 0) return { terms, misses };
  return {
    terms,
    misses,
    locatedShare: (100 * total(terms.flatMap(({ wrong, forbidden = [] }) => [...wrong, ...forbidden]))) / misses,
  };
}

function explainTerm(occurrences: Judged[]): TermExplanation {
  const tally = Tally.of(occurrences.map(({ outcome }) => outcome));
  const renderings = (...names: OutcomeName[]): Rendering[] =>
    tally.renderings().flatMap(({ outcome, text, count }) => (names.includes(outcome) ? { text, count } : []));
  const { omitted, unknown, avoided } = tally.counts;
  return {
    source: occurrences[0].source,
    occurrences: occurrences.length,
    right: renderings("preferred", "accepted"),
    wrong: renderings("wrong"),
    ...(occurrences.some(({ forbids }) => forbids) && { forbidden: renderings("forbidden"), avoided }),
    omitted,
    unknown,
  };
}

function missesOf({ occurrences, right, avoided = 0 }: TermExplanation): number {
  return occurrences - avoided - total(right);
}

export function total(renderings: Rendering[]): number {
  return renderings.reduce((sum, { count }) => sum + count, 0);
}
