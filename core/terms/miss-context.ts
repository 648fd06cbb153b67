/** What is kept of a segment in which an output missed terms, until the locator has seen the whole output. */
import { once } from "../base/once.ts";
import type { Token } from "../language/language.ts";
import type { TermGap } from "./gaps.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { type Stretch, wholeTokens } from "./stretch.ts";

/** In a longer segment every word meets every term, so a document's misses are judged by their gaps alone. */
export const LONGEST_SENTENCE = 1500;

export type PlainToken = Pick<Token, "text" | "stem" | "isWord" | "start" | "end">;

/** A token's keys take ten times the memory of the rest. */
function withoutKeys({ text, stem, isWord, start, end }: Token): PlainToken {
  return { text, stem, isWord, start, end };
}

/** All the outputs share the source's tokens. */
const plainSourceOf = once((terms: SegmentTerms): PlainToken[] => terms.sourceTokens.map(withoutKeys));

function countStems(tokens: readonly Token[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { stem } of tokens) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return counts;
}

/** Gives the most times that any one reference has each stem outside the terms. */
const stemsInReferences = once(({ references }: SegmentTerms): Map<string, number> => {
  const most = new Map<string, number>();
  for (const { tokens, plain } of references) {
    for (const [stem, count] of countStems(plain.map((position) => tokens[position]))) {
      most.set(stem, Math.max(count, most.get(stem) ?? 0));
    }
  }
  return most;
});

/** A miss, with what is known of it before the whole output has been read. */
export interface Miss {
  occurrence: number;
  term: string;
  inSource: Stretch;
  place: TermGap | undefined;
  /** The folded words of its accepted forms. */
  formWords: string[];
}

export interface MissContext {
  hasReference: boolean;
  source: readonly PlainToken[];
  text: string;
  tokens: readonly PlainToken[];
  /** For each token, whether a matched term has it. */
  isTaken: boolean[];
  /** For each token, whether a reference has its stem outside the terms, and as often as the output does. */
  inReference: boolean[];
  /** The words of the first reference that the output lacks. */
  lacking: string[];
  /** How many more words the first reference has than the output, with the missed terms counted and the matched ones not. */
  shortfall: number;
  misses: Miss[];
}

/** Gives nothing where the source cannot help: for a document, or for terms that are not found in it. */
export function missContextOf(
  terms: SegmentTerms,
  output: MatchedText,
  places: Map<number, TermGap | undefined>,
): MissContext | undefined {
  const { text, tokens, matches } = output;
  if (places.size === 0 || Math.max(text.length, terms.sourceText.length) > LONGEST_SENTENCE) return undefined;
  const misses = [...places].flatMap(([occurrence, place]) => {
    const inSource = terms.inSource[occurrence];
    const { term, forms } = terms.dues[occurrence];
    const formWords = forms.flatMap((form) => form.tokens.map((token) => token.text));
    return inSource ? { occurrence, term, inSource: wholeTokens(inSource), place, formWords } : [];
  });
  if (misses.length === 0) return undefined;

  const isTaken = tokens.map(() => false);
  for (const match of [...matches, ...(output.forbidden ?? [])])
    if (match?.tier !== "compound") isTaken.fill(true, match?.from ?? 0, match?.to ?? 0);
  const inReference = stemsInReferences(terms);
  const inOutput = countStems(tokens);
  const isExplained = ({ stem }: Token): boolean => (inReference.get(stem) ?? 0) >= (inOutput.get(stem) ?? 0);
  const reference = terms.references.at(0);
  const referenceWords = reference?.plain.map((position) => reference.tokens[position]) ?? [];
  const lacking = referenceWords.filter(({ stem }) => !inOutput.has(stem));
  const shortfall = reference ? referenceWords.length + misses.length - output.plain.length : 0;
  return {
    hasReference: reference !== undefined,
    source: plainSourceOf(terms),
    text,
    tokens: tokens.map(withoutKeys),
    isTaken,
    inReference: tokens.map(isExplained),
    lacking: lacking.map((token) => token.text),
    shortfall,
    misses,
  };
}
