import type { Language, Languages, Token } from "../language/language.ts";
import { bestFirst } from "./assignment.ts";
import { compared, FormIndex, type Hit, type Matching } from "./form-index.ts";

/** Raise it with any change that can alter an outcome in every language. Each language has a version too. */
export const MATCHER_VERSION = 3;

/** One way to write a term. */
export interface Form {
  /** The form as it was listed. */
  text: string;
  /** Its folded tokens, joined. */
  key: string;
  tokens: Token[];
  length: number;
  /** For each word, how many capitals a match must begin with. It is left out where the form has no acronym. */
  capitals?: number[];
  /** The tokens are the listed words written as one, which is never an exact match. */
  isJoined?: boolean;
}

export type Match = Hit<Form>;

/** What a search needs to know of an occurrence. */
export interface Due {
  /** The key of its term. */
  term: string;
  forms: Form[];
  /** The folded keys of the words that the organiser has ruled out. They never count, though they match a form. */
  ruledOut?: string[];
}

/** What one pass over a text finds. */
export interface Scan {
  /** For each occurrence, the places where one of its forms stands, best first. */
  candidates: Match[][];
  /** The positions of the words that are no part of any form's hit, whether an occurrence takes that hit or not. */
  plain: number[];
}

type HitsByTier = Record<Match["tier"], Match[]>;

/** An output that repeats a form without end gains nothing by it, so only so many hits of each tier are kept. */
const HITS_PER_OCCURRENCE = 8;
const SPARE_HITS = 64;

/** Finds terms in the texts of one language. */
export class Matcher {
  readonly language: Language;
  readonly matching: Matching;

  constructor(language: Language, matching: Matching) {
    this.language = language;
    this.matching = matching;
  }

  tokenize(text: string): Token[] {
    return this.language.tokenize(text);
  }

  /** Gives a form of two words as one, where they may be written so: "E-Mail" as "Email", "Audit Log" as "Auditlog". */
  joined(form: Form): Form[] {
    const words = compared(form.tokens, "inflected");
    const mayJoin = words.length < form.tokens.length || this.language.morphology.compounds !== undefined;
    if (this.matching === "exact" || !mayJoin || words.length !== 2 || !words.every(({ isWord }) => isWord)) return [];
    return [
      {
        ...form,
        tokens: this.tokenize(words.map(({ start, end }) => form.text.slice(start, end)).join("")),
        isJoined: true,
      },
    ];
  }

  form(text: string): Form {
    const tokens = this.tokenize(text);
    const key = tokens.map((token) => token.text).join(" ");
    return { text, key, tokens, length: key.length, capitals: capitalsNeeded(tokens) };
  }
}

/** An acronym this short needs all its capitals. One letter more, and it may be written as a name is: "Nato". */
const LONGEST_SPELT_OUT = 3;

/** "WHO" is not "who". A longer word in capitals, or a phrase of them, is taken for emphasis and matches any case. */
function capitalsNeeded(tokens: readonly Token[]): number[] | undefined {
  const words = tokens.filter(({ text }) => /\p{L}/u.test(text));
  const isShouted = words.length > 1 && words.every(({ text, capitals }) => capitals >= text.length);
  if (isShouted || !words.some(({ capitals }) => capitals > 1 || words[0].text.length === 1)) return undefined;
  const needed = tokens
    .filter(({ isWord }) => isWord)
    .map(({ text, capitals }) => {
      const isAcronym =
        capitals > 1 ? text.length - capitals <= 1 : capitals === 1 && text.length === 1 && words.length === 1;
      if (!isAcronym || capitals > LONGEST_SPELT_OUT + 1) return 0;
      return capitals > LONGEST_SPELT_OUT ? 1 : capitals;
    });
  return needed.some(Boolean) ? needed : undefined;
}

/** Inside a compound, an acronym counts only at the start, where its capitals can be seen. */
function hasItsCapitals({ form, from, to }: Match, tokens: readonly Token[]): boolean {
  if (!form.capitals) return true;
  const words = tokens.slice(from, Math.ceil(to)).filter(({ isWord }) => isWord);
  return (
    Number.isInteger(from) && form.capitals.every((needed, index) => (words.at(index)?.capitals ?? needed) >= needed)
  );
}

export interface Matchers {
  source: Matcher;
  target: Matcher;
}

export function matchersFor({ source, target }: Languages, matching: Matching): Matchers {
  return { source: new Matcher(source, matching), target: new Matcher(target, matching) };
}

/** The occurrences of one segment, ready to be looked for in any number of texts. */
export class Search {
  readonly #index: FormIndex<Form>;
  /** What each occurrence accepts. Occurrences of one term that accept the same share one object. */
  readonly #dues: Due[];

  constructor(dues: readonly Due[], matcher: Matcher) {
    const nameOf = ({ key, capitals = [], isJoined }: Form): string => `${key} ${capitals} ${isJoined}`;
    const forms = new Map<string, Form>();
    const distinct = new Map<string, Due>();
    this.#dues = dues.map(({ term, forms: own, ruledOut }) => {
      const listed = own.flatMap((form) => [form, ...matcher.joined(form)]);
      const names = [...new Set(listed.map(nameOf))];
      for (const form of listed) if (!forms.has(nameOf(form))) forms.set(nameOf(form), form);
      const name = JSON.stringify([term, names, ruledOut]);
      const due = distinct.get(name) ?? { term, forms: names.flatMap((each) => forms.get(each) ?? []), ruledOut };
      distinct.set(name, due);
      return due;
    });
    this.#index = new FormIndex(forms.values(), matcher.language, matcher.matching);
  }

  scan(tokens: readonly Token[]): Scan {
    const isPlain = tokens.map(({ isWord }) => isWord);
    const most = SPARE_HITS + HITS_PER_OCCURRENCE * this.#dues.length;
    const hits = new Map<Form, HitsByTier>();
    for (const hit of this.#index.find(tokens)) {
      if (!hasItsCapitals(hit, tokens)) continue;
      if (hit.form.isJoined && hit.tier === "exact") hit.tier = "inflected";
      isPlain.fill(false, Math.floor(hit.from), Math.ceil(hit.to));
      const tiers = hits.get(hit.form) ?? { exact: [], inflected: [], compound: [] };
      hits.set(hit.form, tiers);
      if (tiers[hit.tier].length < most) tiers[hit.tier].push(hit);
    }
    const lists = new Map<Due, Match[]>();
    const candidates = this.#dues.map((due) => {
      const list = lists.get(due) ?? matchesOf(due, hits, tokens);
      lists.set(due, list);
      return list;
    });
    const plain: number[] = [];
    for (let position = 0; position < tokens.length; position++) if (isPlain[position]) plain.push(position);
    return { candidates, plain };
  }
}

function matchesOf({ forms, ruledOut }: Due, hits: Map<Form, HitsByTier>, tokens: readonly Token[]): Match[] {
  const wordsOf = ({ from, to }: Match): string =>
    tokens
      .slice(Math.floor(from), Math.ceil(to))
      .map(({ text }) => text)
      .join(" ");
  const all = forms.flatMap((form) => hitsOf(hits.get(form))).sort(bestFirst);
  return ruledOut ? all.filter((match) => match.tier === "exact" || !ruledOut.includes(wordsOf(match))) : all;
}

function hitsOf(tiers: HitsByTier | undefined): Match[] {
  return tiers ? [...tiers.exact, ...tiers.inflected, ...tiers.compound] : [];
}
