import { once } from "../base/once.ts";
import type { Token } from "../language/language.ts";
import type { SegmentTerms } from "../terms/segment-terms.ts";

/** The words of one segment's references, which every output's line is compared with. */
export interface ReferenceWords {
  /** The folded words of the source. */
  inSource: Set<string>;
  stems: Set<string>;
  /** Each two stems that stand side by side. The edges of a line count too. */
  pairs: StemPairs;
  /** The tokens and the characters of the longest reference. */
  longest: number;
  characters: number;
  /** How many of the first reference's words only a translation would have. */
  contentWords: number;
  isContent(token: Token | undefined): boolean;
  /** Whether a token is a content word of the references that is no term, and that the source lacks. */
  isTranslated(token: Token | undefined): boolean;
}

/** Beyond the edges of a line the stem is empty. */
export function stemAt(tokens: readonly Token[], at: number): string {
  return at >= 0 && at < tokens.length ? tokens[at].stem : "";
}

export function pairAt(tokens: readonly Token[], left: number, right: number): string {
  return `${stemAt(tokens, left)} ${stemAt(tokens, right)}`;
}

/** Pairs of stems. They are looked up at every word of an output, where joining them into a key would take most of the time. */
class StemPairs {
  readonly #followers = new Map<string, Set<string>>();

  add(tokens: readonly Token[], left: number, right: number): void {
    const followers = this.#followers.get(stemAt(tokens, left)) ?? new Set();
    this.#followers.set(stemAt(tokens, left), followers.add(stemAt(tokens, right)));
  }

  has(tokens: readonly Token[], left: number, right: number): boolean {
    return this.#followers.get(stemAt(tokens, left))?.has(stemAt(tokens, right)) ?? false;
  }
}

/** Whether a word has one of the neighbours that it has in a reference. */
export function hasOwnNeighbour(tokens: readonly Token[], at: number, { pairs }: ReferenceWords): boolean {
  return pairs.has(tokens, at - 1, at) || pairs.has(tokens, at, at + 1);
}

/**
 * Gives a stem's first five letters, since two forms of a word may get different stems, and many languages have no
 * stemmer.
 */
export const roughStemOf = ({ stem }: Token): string => stem.slice(0, 5);

export const referenceWordsOf = once(({ references, sourceTokens, language }: SegmentTerms): ReferenceWords => {
  const isContent = (token: Token | undefined): boolean =>
    Boolean(token?.isWord && !language.functionWords.has(token.text));
  const inSource = new Set(sourceTokens.map(({ text }) => text));
  const [stems, pairs, translated] = [new Set<string>(), new StemPairs(), new Set<string>()];
  let contentWords: number | undefined;
  for (const { tokens, plain } of references) {
    for (let at = 0; at <= tokens.length; at++) pairs.add(tokens, at - 1, at);
    for (const { stem } of tokens) stems.add(stem);
    for (const at of plain)
      if (isContent(tokens[at]) && !inSource.has(tokens[at].text)) translated.add(roughStemOf(tokens[at]));
    contentWords ??= translated.size;
  }
  return {
    inSource,
    stems,
    pairs,
    longest: Math.max(0, ...references.map(({ tokens }) => tokens.length)),
    characters: Math.max(0, ...references.map(({ text }) => text.length)),
    contentWords: contentWords ?? 0,
    isContent,
    isTranslated: (token) => token !== undefined && translated.has(roughStemOf(token)) && !inSource.has(token.text),
  };
});
