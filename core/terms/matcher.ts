import type { Language, Languages, Token } from "../language/language.ts";
import { bestFirst } from "./assignment.ts";
import { FormIndex, type Hit, type Matching } from "./form-index.ts";

/** Raise it with any change that can alter an outcome in every language. Each language has a version too. */
export const MATCHER_VERSION = 2;

/** One way to write a term. */
export interface Form {
  /** The form as it was listed. */
  text: string;
  /** Its folded tokens, joined. */
  key: string;
  tokens: Token[];
  length: number;
}

export type Match = Hit<Form>;

/** What a search needs to know of an occurrence. */
export interface Due {
  /** The key of its term. */
  term: string;
  forms: Form[];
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

  form(text: string): Form {
    const tokens = this.tokenize(text);
    const key = tokens.map((token) => token.text).join(" ");
    return { text, key, tokens, length: key.length };
  }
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
  /** Each occurrence's forms. Occurrences of one term that accept the same forms share a list. */
  readonly #forms: Form[][];

  constructor(dues: readonly Due[], { language, matching }: Matcher) {
    const forms = new Map<string, Form>();
    const lists = new Map<string, Form[]>();
    this.#forms = dues.map((due) => {
      const keys = [...new Set(due.forms.map(({ key }) => key))];
      const name = [due.term, ...keys].join("\n");
      for (const form of due.forms) if (!forms.has(form.key)) forms.set(form.key, form);
      const list = lists.get(name) ?? keys.flatMap((key) => forms.get(key) ?? []);
      lists.set(name, list);
      return list;
    });
    this.#index = new FormIndex(forms.values(), language, matching);
  }

  scan(tokens: readonly Token[]): Scan {
    const isPlain = tokens.map(({ isWord }) => isWord);
    const most = SPARE_HITS + HITS_PER_OCCURRENCE * this.#forms.length;
    const hits = new Map<Form, HitsByTier>();
    for (const hit of this.#index.find(tokens)) {
      isPlain.fill(false, Math.floor(hit.from), Math.ceil(hit.to));
      const tiers = hits.get(hit.form) ?? { exact: [], inflected: [], compound: [] };
      hits.set(hit.form, tiers);
      if (tiers[hit.tier].length < most) tiers[hit.tier].push(hit);
    }
    const lists = new Map<Form[], Match[]>();
    const candidates = this.#forms.map((forms) => {
      const list = lists.get(forms) ?? forms.flatMap((form) => hitsOf(hits.get(form))).sort(bestFirst);
      lists.set(forms, list);
      return list;
    });
    const plain: number[] = [];
    for (let position = 0; position < tokens.length; position++) if (isPlain[position]) plain.push(position);
    return { candidates, plain };
  }
}

function hitsOf(tiers: HitsByTier | undefined): Match[] {
  return tiers ? [...tiers.exact, ...tiers.inflected, ...tiers.compound] : [];
}
