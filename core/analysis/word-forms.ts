/** Shows what the matcher takes for a term: the forms that it knows, the words that it matched, and any sentence. */
import type { Span, TestSet } from "../base/test-set.ts";
import { foldedKey, LONGEST_WORD } from "../language/language.ts";
import type { Tier } from "../terms/form-index.ts";
import { type Match, Matcher, Search } from "../terms/matcher.ts";
import type { Outcome } from "../terms/outcome.ts";
import { acceptedForms, dueOf } from "../terms/segment-terms.ts";
import { spanOf } from "../terms/stretch.ts";
import type { Corpus, Term } from "./corpus.ts";

const MOST_WORDS = 30;
const MOST_FORMS = 60;

export interface Inflections {
  /** This is a word of an accepted form, as it is listed. */
  word: string;
  /** One that ends in a hyphen is a stem, which takes the language's endings. */
  forms: string[];
  moreForms: number;
}

/** Gives the words that any of a term's occurrences rules out. */
export function ruledOutOf({ segments }: TestSet, { places }: Term): string[] {
  return [...new Set(places.flatMap(({ segment, occurrence }) => segments[segment].terms[occurrence].ruledOut ?? []))];
}

/** The morphology gives folded forms. This spells one as the listed word is spelt, as far as the two are alike. */
function speltLike(written: string, folded: string, form: string, code: string): string {
  if (form.startsWith(folded)) return written + form.slice(folded.length);
  return /^\p{Lu}/u.test(written) ? form.replace(/^./u, (first) => first.toLocaleUpperCase(code)) : form;
}

/** Lists the other forms of each word of these accepted forms. A word that has none is left out. */
export function inflectionsOf({ languages, settings }: Corpus, listed: string[], ruledOut: string[]): Inflections[] {
  if (settings.matching === "exact") return [];
  const { code, morphology } = languages.target;
  const words = new Map<string, string>();
  for (const form of listed) {
    for (const { text, isWord, start, end } of languages.target.tokenize(form)) {
      if (isWord && text.length <= LONGEST_WORD && !words.has(text)) words.set(text, form.slice(start, end));
    }
  }
  const excluded = new Set(ruledOut.map((each) => foldedKey(each, code)));
  return [...words].slice(0, MOST_WORDS).flatMap(([folded, word]) => {
    const others = morphology.formsOf(folded).filter((form) => form !== folded && !excluded.has(form));
    const forms = others.slice(0, MOST_FORMS).map((form) => speltLike(word, folded, form, code));
    return forms.length > 0 ? { word, forms, moreForms: others.length - forms.length } : [];
  });
}

/** A match that is not exact, at its place in an output. */
export interface LooseMatch extends Extract<Outcome, { kind: "matched" }> {
  segment: number;
}

/** `outcomes` has one for each of the term's places. */
export function looseMatchesOf({ places }: Term, outcomes: readonly Outcome[]): LooseMatch[] {
  return outcomes.flatMap((outcome, index) =>
    outcome.kind === "matched" && outcome.tier !== "exact" ? { ...outcome, segment: places[index].segment } : [],
  );
}

export interface MatchedWords {
  /** The words as the first output that has them writes them, put on one line. */
  text: string;
  tier: Tier;
  /** The accepted form that they matched. */
  form: string;
  count: number;
  systems: number;
}

/** Counts the words that outputs were matched by. Spellings that fold alike are one, as they are when ruled out. */
export class MatchedWordsTally {
  readonly #byKey = new Map<string, MatchedWords>();
  readonly #code: string;

  constructor(code: string) {
    this.#code = code;
  }

  /** Takes all the matches of one output. */
  add(matches: readonly LooseMatch[], lines: readonly string[]): void {
    const textOf = ({ segment, span }: LooseMatch): string =>
      lines[segment].slice(...span).replace(/[\s\p{Cc}]+/gu, " ");
    for (const [key, uses] of Map.groupBy(matches, (match) => foldedKey(textOf(match), this.#code))) {
      const [{ tier, form }] = uses;
      const words = this.#byKey.get(key) ?? { text: textOf(uses[0]), tier, form, count: 0, systems: 0 };
      this.#byKey.set(key, { ...words, count: words.count + uses.length, systems: words.systems + 1 });
    }
  }

  /** Gives the words, the most frequent first. */
  list(): MatchedWords[] {
    return [...this.#byKey.values()].sort((a, b) => b.count - a.count);
  }
}

/** What a sentence would make of some of a term's occurrences. */
export interface TrialResult {
  match: { tier: Tier; form: string; text: string; span: Span } | null;
  /** Where there is no match, these are the words that would be one if they were not ruled out. */
  ruledOut: string | null;
  /** These words are a forbidden form, which leaves no match. */
  forbidden?: string;
  occurrences: number;
}

/**
 * Looks for a term in a sentence, as scoring does in an output where no other term is due. Its occurrences may accept
 * different forms, so there can be several results. The commonest comes first.
 */
export function trySentence({ testSet, languages, settings }: Corpus, term: Term, sentence: string): TrialResult[] {
  const matcher = new Matcher(languages.target, settings.matching);
  const dues = term.places.map(({ segment, occurrence }) => {
    const { terms, references } = testSet.segments[segment];
    const { sourceSpan, referenceSpan, preferred, ...rest } = terms[occurrence];
    return { ...rest, targets: acceptedForms(terms[occurrence], references[0]) };
  });
  const groups = [...Map.groupBy(dues, (each) => JSON.stringify(each)).values()];
  const searched = groups.map(([occurrence]) => dueOf(term.id, occurrence, "", matcher));
  const tokens = matcher.tokenize(sentence);
  const wordsOf = (found: Match | undefined): TrialResult["match"] => {
    if (!found) return null;
    const span = spanOf(found, tokens);
    return { tier: found.tier, form: found.form.text, text: sentence.slice(...span), span };
  };
  const scan = new Search(searched, matcher).scan(tokens);
  const unrestricted = new Search(
    searched.map(({ ruledOut, ...due }) => due),
    matcher,
  ).scan(tokens);
  const results = new Map<string, TrialResult>();
  for (const [index, { length }] of groups.entries()) {
    const forbidden = wordsOf(scan.forbidden?.[index].at(0))?.text;
    const match = forbidden ? null : wordsOf(scan.candidates[index].at(0));
    const ruledOut = match || forbidden ? null : (wordsOf(unrestricted.candidates[index].at(0))?.text ?? null);
    const key = JSON.stringify([match, ruledOut, forbidden]);
    const occurrences = (results.get(key)?.occurrences ?? 0) + length;
    results.set(key, { match, ruledOut, ...(forbidden && { forbidden }), occurrences });
  }
  return [...results.values()].sort((a, b) => b.occurrences - a.occurrences);
}
