import { countWhile } from "../base/binary-search.ts";
import { Pool } from "../base/pool.ts";
import type { HandoutTerm, Occurrence, Span } from "../base/test-set.ts";
import { normalize } from "../language/folding.ts";
import { foldedKey, type Token } from "../language/language.ts";
import { FormIndex, type Hit, TIERS } from "./form-index.ts";
import type { Matcher } from "./matcher.ts";
import { hasRules, hasTargets, keepsCase, keepsLetters, mergeRules, rulesOf } from "./rules.ts";
import { overlap, type Stretch, spanOf } from "./stretch.ts";
import { TermFilter } from "./term-filter.ts";

/** A row of a glossary. Rows may repeat a source. */
export interface GlossaryEntry extends HandoutTerm {
  /** The preferred form is one of `targets`. */
  preferred?: string;
}

export interface FoundTerm extends Occurrence {
  sourceSpan: Span;
}

/** Hears of an entry that stands in a text only inside another, whose source is `outer`. */
type OnNested = (entry: GlossaryEntry, outer: string) => void;

/** The rows of a glossary that share a source. */
class Term {
  isFound = false;
  readonly #first: GlossaryEntry;
  /** The further rows. Few terms have any, and an empty list for each would take megabytes. */
  #others?: GlossaryEntry[];
  readonly #matcher: Matcher;
  #tokens?: Token[];
  #merged?: GlossaryEntry;

  constructor(row: GlossaryEntry, matcher: Matcher) {
    this.#first = row;
    this.#matcher = matcher;
  }

  add(row: GlossaryEntry): void {
    this.#others ??= [];
    this.#others.push(row);
  }

  get source(): string {
    return this.#first.source;
  }

  /** The tokens are kept only once the term has been found, because the tokens of a whole glossary would fill a Worker's memory. */
  get tokens(): Token[] {
    if (!this.isFound) return this.#matcher.tokenize(this.source);
    // A copy takes less memory than the list that was grown.
    this.#tokens ??= this.#matcher.tokenize(this.source).slice();
    return this.#tokens;
  }

  get entry(): GlossaryEntry {
    if (!this.#others && this.#first.targets.length === 1 && !hasRules(this.#first)) return this.#first;
    this.#merged ??= merge([this.#first, ...(this.#others ?? [])]);
    return this.#merged;
  }
}

/** Finds a glossary's terms in source texts, at a cost that does not depend on its size. */
export class Glossary {
  readonly #terms: Term[];
  readonly #filter: TermFilter<Term>;
  readonly #matcher: Matcher;
  readonly #pool = new Pool();

  constructor(entries: readonly GlossaryEntry[], matcher: Matcher) {
    this.#terms = groupBySource(entries, matcher);
    this.#filter = new TermFilter(this.#terms, matcher);
    this.#matcher = matcher;
  }

  /** The occurrences in a text, from left to right, without those that are nested in a longer one. */
  findIn(text: string, onNested?: OnNested): FoundTerm[] {
    const tokens = this.#matcher.tokenize(text);
    const index = new FormIndex(this.#filter.candidatesIn(tokens), this.#matcher.language, this.#matcher.matching);
    const hits = [...index.find(tokens)].filter((hit) => isWrittenAsListed(hit, text, tokens));
    for (const { form } of hits) form.isFound = true;
    const kept = chooseAmong(hits, tokens);
    if (onNested) reportNested(hits, kept, onNested);
    return kept.map((hit) => {
      const { entry } = hit.form;
      const { source, targets, preferred } = entry;
      const sourceSpan = this.#pool.span(spanWithParts(hit, tokens));
      if (hasRules(entry)) return { source, targets, ...(preferred && { preferred }), sourceSpan, ...rulesOf(entry) };
      // An object that is made by spreading is twice as large.
      return preferred === undefined ? { source, targets, sourceSpan } : { source, targets, preferred, sourceSpan };
    });
  }

  /** Each term, and whether it has stood in any text so far, if only inside a longer one. */
  get terms(): readonly { source: string; isFound: boolean }[] {
    return this.#terms;
  }
}

/** Gives one key for all spellings of a source term. "WHO" and "who" are different terms. */
export function glossaryKey(source: string, language: string): string {
  return `${isInCapitals(source) ? "A" : "a"}${foldedKey(source, language)}`;
}

function groupBySource(entries: readonly GlossaryEntry[], matcher: Matcher): Term[] {
  const terms = new Map<string, Term>();
  // The name "Apple" is not the fruit, so such a spelling is a term of its own.
  const names = new Set(entries.filter(isName).map(({ source }) => source));
  for (const entry of entries) {
    const key = names.has(entry.source) ? `=${entry.source}` : glossaryKey(entry.source, matcher.language.code);
    const term = terms.get(key);
    if (term) term.add(entry);
    else terms.set(key, new Term(entry, matcher));
  }
  return [...terms.values()];
}

function merge(rows: GlossaryEntry[]): GlossaryEntry {
  const preferred = rows.find((row) => row.preferred !== undefined && !row.doNotTranslate)?.preferred;
  const targets = [...new Set(rows.flatMap((row) => (row.doNotTranslate ? row.source : row.targets)))];
  const rules = mergeRules(rows, targets);
  return { source: rows[0].source, targets, ...(preferred !== undefined && { preferred }), ...rules };
}

function isName({ caseSensitive, doNotTranslate }: GlossaryEntry): boolean {
  return Boolean(caseSensitive ?? doNotTranslate);
}

function isWrittenAsListed(hit: Hit<Term>, text: string, tokens: readonly Token[]): boolean {
  const { caseSensitive, doNotTranslate } = hit.form.entry;
  if (doNotTranslate && !keepsLetters(hit, tokens)) return false;
  return caseSensitive ? keepsCase(hit, tokens) : hasItsCapitals(hit, text, tokens);
}

function isInCapitals(text: string): boolean {
  return /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
}

/** A term in capitals matches only capitals. An ending may be in lower case, as in "LEDs". */
function hasItsCapitals({ form, from, to }: Hit<Term>, text: string, tokens: readonly Token[]): boolean {
  if (!isInCapitals(form.source)) return true;
  const written = normalize(text.slice(...spanOf({ from, to }, tokens))).text;
  return form.tokens.every(
    ({ isWord, start, end }) => !isWord || written.includes(normalize(form.source.slice(start, end)).text),
  );
}

/** A term that only forbids does not hide the terms inside it, which still ask for their forms. */
function chooseAmong(hits: Hit<Term>[], tokens: readonly Token[]): Hit<Term>[] {
  const asks = ({ form }: Hit<Term>): boolean => hasTargets(form.entry);
  const kept = outermost(hits, tokens);
  if (kept.every(asks)) return kept;
  return [...kept.filter((hit) => !asks(hit)), ...outermost(hits.filter(asks), tokens)].sort((a, b) => a.from - b.from);
}

/** Drops the hits inside a longer one. "Brake drum" and "drum cover" both stay in "brake drum cover". */
function outermost(hits: Hit<Term>[], tokens: readonly Token[]): Hit<Term>[] {
  const kept: Hit<Term>[] = [];
  for (const hit of hits.sort((a, b) => a.from - b.from || b.to - a.to || closestFirst(a, b, tokens))) {
    const last = kept.at(-1);
    if (!last || (hit.to > last.to && !(hit.form === last.form && overlap(hit, last)))) kept.push(hit);
  }
  return kept;
}

/** Reports each place of a term that was not kept. Both lists go from left to right. */
function reportNested(hits: Hit<Term>[], kept: Hit<Term>[], onNested: OnNested): void {
  if (hits.length === kept.length) return;
  const isKept = new Set(kept);
  const lastHits = new Map<Term, Hit<Term>>();
  for (const hit of hits) {
    const last = lastHits.get(hit.form);
    if (last && overlap(last, hit)) continue;
    lastHits.set(hit.form, hit);
    if (isKept.has(hit)) continue;
    let outer = countWhile(kept, ({ from }) => from <= hit.from) - 1;
    while (outer > 0 && kept[outer].to < hit.to) outer--;
    onNested(hit.form.entry, kept[outer].form.source);
  }
}

/** Chooses among terms that share a stretch, as "mask" and "masks" do. The order of the glossary plays no part. */
function closestFirst(a: Hit<Term>, b: Hit<Term>, tokens: readonly Token[]): number {
  // A name goes before an ordinary word where the text has its capitals, and after it elsewhere.
  const rankOf = (hit: Hit<Term>): number => (isName(hit.form.entry) ? (keepsCase(hit, tokens) ? -1 : 1) : 0);
  return (
    TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) ||
    rankOf(a) - rankOf(b) ||
    Number(isInCapitals(b.form.source)) - Number(isInCapitals(a.form.source)) ||
    b.form.source.length - a.form.source.length ||
    (a.form.source < b.form.source ? -1 : 1)
  );
}

/** A part of a compound gets only its part, so that two parts do not count as overlapping. */
function spanWithParts({ from, to }: Stretch, tokens: readonly Token[]): Span {
  const offsetAt = (position: number, index: number): number => {
    const { start, end } = tokens[index];
    return start + Math.round((position - index) * (end - start));
  };
  return [offsetAt(from, Math.floor(from)), offsetAt(to, Math.ceil(to) - 1)];
}
