import type { Language, Languages, Token } from "../language/language.ts";
import { bestFirst } from "./assignment.ts";
import { compared, FormIndex, type Hit, type Matching } from "./form-index.ts";
import { excuses, keepsCase, keepsLetters, opensSentence } from "./rules.ts";
import { coverersAmong, covers, overlap } from "./stretch.ts";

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
  /** A match needs every capital as listed, and no other. */
  needsCase?: boolean;
  /** A match needs every letter as listed. */
  needsLetters?: boolean;
}

export type Match = Hit<Form>;

/** What a search needs to know of an occurrence. */
export interface Due {
  /** The key of its term. */
  term: string;
  forms: Form[];
  /** The folded keys of the words that the organiser has ruled out. They never count, though they match a form. */
  ruledOut?: string[];
  forbidden?: Form[];
}

/** What one pass over a text finds. */
export interface Scan {
  /** For each occurrence, the places where one of its forms stands, best first. */
  candidates: Match[][];
  /** For each occurrence, the uses of its forbidden forms, from the left. It is left out where no occurrence has such forms. */
  forbidden?: Match[][];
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
    if (form.needsLetters) return [];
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

function keepsToRules(hit: Match, tokens: readonly Token[]): boolean {
  const { needsCase, needsLetters } = hit.form;
  if (needsLetters && !keepsLetters(hit, tokens)) return false;
  return needsCase ? keepsCase(hit, tokens) || opensSentence(hit, tokens) : hasItsCapitals(hit, tokens);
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
  /** The forms that some occurrence accepts. The index has the forbidden ones too. */
  readonly #accepted: Set<Form>;

  constructor(dues: readonly Due[], matcher: Matcher) {
    const nameOf = ({ text, key, capitals = [], isJoined, needsCase, needsLetters }: Form): string =>
      `${needsCase ? text : key} ${capitals} ${isJoined} ${needsCase} ${needsLetters}`;
    const forms = new Map<string, Form>();
    const distinct = new Map<string, Due>();
    const forbiddenForms: Form[] = [];
    const prepare = ({ term, forms: own, ruledOut, forbidden }: Due): Due => {
      const listed = own.flatMap((form) => [form, ...matcher.joined(form)]);
      const all = listed.map(nameOf);
      const names = [...new Set(all)];
      for (const [index, name] of all.entries()) if (!forms.has(name)) forms.set(name, listed[index]);
      const name = JSON.stringify([term, names, ruledOut, forbidden?.map(({ text }) => text)]);
      const known = distinct.get(name);
      if (known) return known;
      const due = {
        term,
        forms: names.flatMap((each) => forms.get(each) ?? []),
        ruledOut,
        forbidden: forbidden?.flatMap((form) => [form, ...matcher.joined(form)]),
      };
      for (const form of due.forbidden ?? []) forbiddenForms.push(form);
      distinct.set(name, due);
      return due;
    };
    const prepared = new Map([...new Set(dues)].map((due) => [due, prepare(due)]));
    this.#dues = dues.map((due) => prepared.get(due) ?? due);
    this.#accepted = new Set(forms.values());
    this.#index = new FormIndex([...this.#accepted, ...forbiddenForms], matcher.language, matcher.matching);
  }

  scan(tokens: readonly Token[]): Scan {
    const isPlain = tokens.map(({ isWord }) => isWord);
    const most = SPARE_HITS + HITS_PER_OCCURRENCE * this.#dues.length;
    const hits = new Map<Form, HitsByTier>();
    for (const hit of this.#index.find(tokens)) {
      if (!keepsToRules(hit, tokens)) continue;
      if (hit.form.isJoined && hit.tier === "exact") hit.tier = "inflected";
      if (this.#accepted.has(hit.form)) isPlain.fill(false, Math.floor(hit.from), Math.ceil(hit.to));
      const tiers = hits.get(hit.form) ?? { exact: [], inflected: [], compound: [] };
      hits.set(hit.form, tiers);
      if (tiers[hit.tier].length < most) tiers[hit.tier].push(hit);
    }
    const lists = new Map<Due, Match[]>();
    const candidates = this.#dues.map((due) => {
      const list = lists.get(due) ?? matchesOf(due.forms, due, hits, tokens);
      lists.set(due, list);
      return list;
    });
    const plain: number[] = [];
    for (let position = 0; position < tokens.length; position++) if (isPlain[position]) plain.push(position);
    if (!this.#dues.some(({ forbidden }) => forbidden)) return { candidates, plain };

    const acceptedOver = coverersAmong([...new Set([...lists.values()].flat())]);
    const parted = new Map(
      Array.from(lists, ([due, own]) => {
        const found = matchesOf(due.forbidden ?? [], due, hits, tokens);
        return [due, partFromForbidden(own, found, acceptedOver, tokens)];
      }),
    );
    return {
      candidates: this.#dues.map((due) => parted.get(due)?.candidates ?? []),
      forbidden: this.#dues.map((due) => parted.get(due)?.uses ?? []),
      plain,
    };
  }
}

/** Settles which of an occurrence's hits are uses of a forbidden form, and takes its own hits inside those away. */
function partFromForbidden(
  own: Match[],
  forbidden: Match[],
  acceptedOver: (hit: Match) => Match[],
  tokens: readonly Token[],
): { candidates: Match[]; uses: Match[] } {
  const isOwn = new Set(own);
  const standing = forbidden.filter(
    (hit) => !acceptedOver(hit).some((match) => (isOwn.has(match) ? excuses(match, hit, tokens) : !covers(hit, match))),
  );
  const uses: Match[] = [];
  for (const hit of standing.sort((a, b) => a.from - b.from || b.to - a.to)) {
    const last = uses.at(-1);
    if (!last || !overlap(last, hit)) uses.push(hit);
  }
  const forbiddenOver = coverersAmong(standing);
  return { candidates: own.filter((match) => forbiddenOver(match).length === 0), uses };
}

function matchesOf(forms: Form[], { ruledOut }: Due, hits: Map<Form, HitsByTier>, tokens: readonly Token[]): Match[] {
  const wordsOf = ({ from, to }: Match): string =>
    tokens
      .slice(Math.floor(from), Math.ceil(to))
      .map(({ text }) => text)
      .join(" ");
  let all: Match[] = [];
  for (const form of forms) {
    const tiers = hits.get(form);
    if (tiers) all = all.concat(tiers.exact, tiers.inflected, tiers.compound);
  }
  all.sort(bestFirst);
  return ruledOut ? all.filter((match) => match.tier === "exact" || !ruledOut.includes(wordsOf(match))) : all;
}
