import type { Pool } from "../base/pool.ts";
import type { Token } from "../language/language.ts";
import { Gaps, outcomeAt, type Place } from "./gaps.ts";
import type { Outcome } from "./outcome.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { type Sentence, sentenceOf } from "./sentence.ts";
import { type Stretch, spanOf, wholeTokens } from "./stretch.ts";

export interface Judgement {
  /** Each occurrence's outcome. A miss is judged by its gap here, and `preferred` is settled later. */
  outcomes: Outcome[];
  /** What the locator needs to judge the misses again, once it has seen the whole output. */
  sentence?: Sentence;
}

/** Outcomes are kept for a whole test set, so equal spans and texts are shared through the pool. */
export function judge(terms: SegmentTerms, output: MatchedText, pool: Pool): Judgement {
  const stranded = terms.references.length > 0 ? findStranded(terms, output) : findDetached(terms, output);
  const places = new Map<number, Place | undefined>();
  let gaps: Gaps | undefined;
  const outcomes = output.matches.map((match, occurrence): Outcome => {
    if (match) {
      return {
        kind: "matched",
        tier: match.tier,
        form: pool.text(match.form.text),
        preferred: false,
        stranded: stranded[occurrence],
        rendering: pool.text(match.form.key),
        span: pool.span(spanOf(match, output.tokens)),
      };
    }
    const use = output.forbidden?.[occurrence];
    if (use) {
      const span = pool.span(spanOf(use, output.tokens));
      const text = pool.text(output.text.slice(...span));
      return { kind: "forbidden", text, rendering: pool.text(use.form.key), span };
    }
    if (terms.dues[occurrence].forms.length === 0) return { kind: "avoided" };
    gaps ??= new Gaps(terms, output);
    places.set(occurrence, gaps.placeOf(occurrence));
    const miss = outcomeAt(places.get(occurrence), output);
    if (miss.kind !== "wrong") return miss;
    return {
      kind: "wrong",
      text: pool.text(miss.text),
      rendering: pool.text(miss.rendering),
      span: pool.span(miss.span),
    };
  });
  return { outcomes, sentence: sentenceOf(terms, output, places) };
}

/** This many words that are no terms count as running text. */
const RUN = 3;

/** What lies on one side of a match. */
interface Context {
  /** How many words that are no terms lie between the match and the segment's edge, counted up to `RUN`. */
  words: number;
  /** The stem of the word that touches the match, if one does. */
  neighbour?: string;
}

type Surroundings = [before: Context, after: Context];

/**
 * Says of each occurrence whether its match is stranded: only terms and punctuation lie between it and an edge of the
 * output, where every reference that has the term has running text on that side. Pasting terms onto a line does that.
 */
function findStranded({ references }: SegmentTerms, { tokens, matches, plain }: MatchedText): boolean[] {
  // In a line of a few words, such as a button's label, honest rewording moves a term to the edge all the time.
  const isTerse = plain.length > 0 && plain.length < RUN;
  const inOutput = matches.map((match) => match && surroundingsOf(match, tokens, plain));
  if (isTerse || !inOutput.some((sides) => sides?.some(({ words }) => words === 0))) return matches.map(() => false);

  const inReferences = references.map((reference) =>
    reference.matches.map((match) => match && surroundingsOf(match, reference.tokens, reference.plain)),
  );
  return inOutput.map((found, occurrence) => {
    const expected = inReferences.map((sides) => sides[occurrence]).filter((sides) => sides !== undefined);
    return found !== undefined && expected.length > 0 && expected.every((sides) => isAdrift(found, sides));
  });
}

/** An output that merely stops short leaves a term at its edge too, but still joined to the reference's neighbour. */
function isAdrift(found: Surroundings, expected: Surroundings): boolean {
  return [0, 1].some((outer) => {
    const { neighbour } = found[1 - outer];
    const isJoined = neighbour !== undefined && neighbour === expected[1 - outer].neighbour;
    return found[outer].words === 0 && expected[outer].words === RUN && !isJoined;
  });
}

const SENTENCE_END = /\p{Sentence_Terminal}/u;

/**
 * Finds the stranded matches where there is no reference. The source cannot stand in for one, since languages order
 * their words differently. So a match must also lie outside the output's sentences, where its source term does not.
 */
function findDetached(terms: SegmentTerms, output: MatchedText): boolean[] {
  const { tokens, matches, plain } = output;
  const inOutput = matches.map((match) => match && surroundingsOf(match, tokens, plain));
  if (!inOutput.some((sides) => sides?.some(({ words }) => words === 0))) return matches.map(() => false);

  const { sourceText: text, sourceTokens, inSource } = terms;
  const isTerm = sourceTokens.map(() => false);
  for (const stretch of inSource) if (stretch) isTerm.fill(true, Math.floor(stretch.from), Math.ceil(stretch.to));
  const words = [...sourceTokens.keys()].filter((position) => sourceTokens[position].isWord && !isTerm[position]);
  const source = { text, tokens: sourceTokens, plain: words };
  return matches.map((match, occurrence) => {
    const due = inSource[occurrence];
    if (!match || !due || words.length < RUN) return false;
    if (plain.length === 0) return true;
    const [before] = surroundingsOf(due, sourceTokens, words);
    return (
      (followsLastSentence(match, output) && !followsLastSentence(due, source)) ||
      (precedesFirstSentence(match, output) && before.words === RUN)
    );
  });
}

type Words = Omit<MatchedText, "matches">;

function followsLastSentence(stretch: Stretch, { text, tokens, plain }: Words): boolean {
  const [last, { from }] = [plain[plain.length - 1], wholeTokens(stretch)];
  return from > last && SENTENCE_END.test(text.slice(tokens[last].end, tokens[from].start));
}

/** The sentence shows its start by a capital, or by a full stop before it. */
function precedesFirstSentence(stretch: Stretch, { text, tokens, plain: [first] }: Words): boolean {
  const { to } = wholeTokens(stretch);
  if (to > first) return false;
  const { start, end } = tokens[first];
  return /^\p{Lu}\p{Ll}*$/u.test(text.slice(start, end)) || SENTENCE_END.test(text.slice(tokens[to - 1].end, start));
}

function surroundingsOf(match: Stretch, tokens: readonly Token[], plain: readonly number[]): Surroundings {
  const { from, to } = wholeTokens(match);
  const stemAt = (position: number): string | undefined =>
    tokens[position]?.isWord ? tokens[position].stem : undefined;
  return [
    { words: plain.slice(0, RUN).filter((position) => position < from).length, neighbour: stemAt(from - 1) },
    { words: plain.slice(-RUN).filter((position) => position >= to).length, neighbour: stemAt(to) },
  ];
}
