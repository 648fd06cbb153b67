import type { Langs, Occurrence, Segment } from "../base/test-set.ts";
import { foldedKey, type Language, type Token } from "../language/language.ts";
import { assign, type MayOverlap } from "./assignment.ts";
import { type Due, type Form, type Match, type Matcher, type Matchers, type Scan, Search } from "./matcher.ts";
import { assignByParagraph, paragraphAt, paragraphStarts, type SourceParagraphs } from "./paragraphs.ts";
import { blame } from "./rules.ts";
import { overlap, type Stretch, stretchOf } from "./stretch.ts";

/** A reference or an output, with the match of each of the segment's occurrences. */
export interface MatchedText extends Pick<Scan, "plain"> {
  text: string;
  tokens: Token[];
  matches: (Match | undefined)[];
  /** The forbidden form that it uses for each occurrence. Such an occurrence has no match. */
  forbidden?: (Match | undefined)[];
  /** For each occurrence of a reference, how many more of its forbidden forms stand beside the accepted ones. */
  tolerated?: number[];
}

/** A segment's occurrences, found once in its references and then in any number of outputs. */
export class SegmentTerms {
  readonly dues: Due[];
  readonly references: MatchedText[];
  /** The language of the references and the outputs. */
  readonly language: Language;
  readonly sourceText: string;
  readonly #search: Search;
  readonly #target: Matcher;
  readonly #segment: Segment;
  readonly #source: Matcher;
  #sourceTokens?: Token[];
  #inSource?: (Stretch | undefined)[];
  readonly #paragraphs?: SourceParagraphs;

  constructor(segment: Segment, { source, target }: Matchers) {
    const [first = ""] = segment.references;
    // A document has the same term dozens of times, and those occurrences share what is worked out for it.
    const distinct = new Map<string, Due>();
    this.dues = segment.terms.map((occurrence) => {
      const name = JSON.stringify({ ...occurrence, sourceSpan: undefined, labels: undefined });
      const due =
        distinct.get(name) ?? dueOf(foldedKey(occurrence.source, source.language.code), occurrence, first, target);
      distinct.set(name, due);
      return due;
    });
    this.#search = new Search(this.dues, target);
    this.#target = target;
    this.language = target.language;
    this.#segment = segment;
    this.#source = source;
    this.sourceText = segment.source;
    this.#paragraphs = paragraphsOf(segment);
    this.references = segment.references.map((text, index) =>
      this.#findInTagged(text, index === 0 ? segment.terms : []),
    );
  }

  get sourceTokens(): Token[] {
    this.#sourceTokens ??= this.#source.tokenize(this.sourceText);
    return this.#sourceTokens;
  }

  /** Where each occurrence stands in the source. Most segments never ask, and then the source is not searched. */
  get inSource(): (Stretch | undefined)[] {
    this.#inSource ??= findInSource(
      this.#segment,
      this.dues.map(({ term }) => term),
      this.#source,
      this.sourceTokens,
    );
    return this.#inSource;
  }

  /** Two occurrences may overlap in a translation only if they are of different terms and overlap in the source. */
  readonly #mayOverlap: MayOverlap = (a, b) => {
    if (this.dues[a].term === this.dues[b].term) return false;
    const [spanA, spanB] = [this.#segment.terms[a].sourceSpan, this.#segment.terms[b].sourceSpan];
    if (spanA && spanB) return spanA[0] < spanB[1] && spanB[0] < spanA[1];
    const [first, second] = [this.inSource[a], this.inSource[b]];
    return first !== undefined && second !== undefined && overlap(first, second);
  };

  findIn(text: string): MatchedText {
    const tokens = this.#target.tokenize(text);
    const { candidates, plain, forbidden } = this.#search.scan(tokens);
    const matches = this.#assign(candidates, text, tokens);
    if (!forbidden) return { text, tokens, plain, matches };
    const { uses } = blame(forbidden, matches, (occurrence) => this.toleratedFor(occurrence));
    const kept = matches.map((match, index) => (uses[index] ? undefined : match));
    return { text, tokens, plain, matches: kept, forbidden: uses };
  }

  /** How many of an occurrence's forbidden forms an output may have beside the accepted ones, since a reference does. */
  toleratedFor(occurrence: number): number {
    return Math.max(0, ...this.references.map(({ tolerated }) => tolerated?.[occurrence] ?? 0));
  }

  /** Whether a reference has a forbidden form where the occurrence is due, and so no accepted one. */
  isForbiddenInReference(occurrence: number): boolean {
    return this.references.some(({ forbidden }) => forbidden?.[occurrence]);
  }

  /** The first reference that has an occurrence, and its match there. */
  inReference(occurrence: number): { reference: MatchedText; match: Match } | undefined {
    for (const reference of this.references) {
      const match = reference.matches[occurrence];
      if (match) return { reference, match };
    }
    return undefined;
  }

  #assign(candidates: Match[][], text: string, tokens: Token[]): (Match | undefined)[] {
    if (!this.#paragraphs) return assign(candidates, this.#mayOverlap);
    return assignByParagraph(candidates, this.#mayOverlap, this.#paragraphs, { text, tokens });
  }

  /** A tag says where its occurrence stands, whatever the matcher would choose. */
  #findInTagged(text: string, occurrences: readonly Occurrence[]): MatchedText {
    const tokens = this.#target.tokenize(text);
    const tagged = occurrences.map(({ referenceSpan }): Match | undefined => {
      const stretch = referenceSpan && stretchOf(referenceSpan, tokens);
      return stretch && { ...stretch, tier: "exact", form: this.#target.form(text.slice(...referenceSpan)) };
    });
    const { candidates: found, plain, forbidden } = this.#search.scan(tokens);
    const candidates = found.map((list, index) => (tagged[index] ? [tagged[index]] : list));
    const matches = this.#assign(candidates, text, tokens).map((match, index) => tagged[index] ?? match);
    if (!forbidden) return { text, tokens, plain, matches };
    const { uses, leftOver } = blame(forbidden, matches, () => Infinity);
    return { text, tokens, plain, matches, forbidden: uses, tolerated: leftOver };
  }
}

/** Gives nothing for a single paragraph, or where the annotation does not say where any term stands. */
function paragraphsOf({ source, terms }: Segment): SourceParagraphs | undefined {
  if (!source.includes("\n") || !terms.some(({ sourceSpan }) => sourceSpan)) return undefined;
  const starts = paragraphStarts(source);
  const ofOccurrence = terms.map(({ sourceSpan }) => sourceSpan && paragraphAt(starts, sourceSpan[0]));
  return starts.length > 1 ? { count: starts.length, ofOccurrence } : undefined;
}

/** Prepares an occurrence for a search. `term` is its term's key, and `reference` the first one. */
export function dueOf(term: string, occurrence: Occurrence, reference: string, matcher: Matcher): Due {
  const { source, ruledOut, forbidden, caseSensitive, doNotTranslate } = occurrence;
  const { code } = matcher.language;
  const formOf = (text: string): Form => {
    const form = matcher.form(text);
    if (caseSensitive) form.needsCase = true;
    if (doNotTranslate && form.key === foldedKey(source, code)) form.needsLetters = true;
    return form;
  };
  return {
    term,
    forms: acceptedForms(occurrence, reference).map(formOf),
    ruledOut: ruledOut?.map((words) => foldedKey(words, code)),
    forbidden: forbidden?.map(formOf),
  };
}

/** Whether an occurrence lists this form, in any spelling that folds alike. */
export function accepts({ targets, preferred }: Occurrence, form: string, langs: Langs): boolean {
  const key = foldedKey(form, langs.target);
  return targets.concat(preferred ?? []).some((target) => foldedKey(target, langs.target) === key);
}

/** `reference` is the first one, whose tagged words are accepted too. */
export function acceptedForms({ targets, preferred, referenceSpan }: Occurrence, reference = ""): string[] {
  return [...targets, preferred, referenceSpan && reference.slice(...referenceSpan)].filter(
    (form) => form !== undefined,
  );
}

/** An occurrence without a span stands apart from the others where the source allows it, and else inside another. */
export function findInSource(
  segment: Segment,
  terms: readonly string[],
  matcher: Matcher,
  tokens = matcher.tokenize(segment.source),
): (Stretch | undefined)[] {
  const dues = segment.terms.map(({ source, caseSensitive }, index) => ({
    term: terms[index],
    forms: [caseSensitive ? { ...matcher.form(source), needsCase: true } : matcher.form(source)],
  }));
  const tagged = segment.terms.map(({ sourceSpan }) => sourceSpan && stretchOf(sourceSpan, tokens));
  const candidates = new Search(dues, matcher).scan(tokens).candidates.map((list, index) => {
    const stretch = tagged[index];
    return stretch ? [{ ...stretch, form: dues[index].forms[0], tier: "exact" as const }] : list;
  });
  const apart = assign(candidates, () => false);
  const nested = assign(
    apart.map((match, index) => (match ? [match] : candidates[index])),
    (a, b) => terms[a] !== terms[b],
  );
  return tagged.map((stretch, index) => stretch ?? nested[index]);
}
