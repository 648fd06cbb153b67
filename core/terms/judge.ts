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
  const stranded = findStranded(terms, output);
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

function surroundingsOf(match: Stretch, tokens: readonly Token[], plain: readonly number[]): Surroundings {
  const { from, to } = wholeTokens(match);
  const stemAt = (position: number): string | undefined =>
    tokens[position]?.isWord ? tokens[position].stem : undefined;
  return [
    { words: plain.slice(0, RUN).filter((position) => position < from).length, neighbour: stemAt(from - 1) },
    { words: plain.slice(-RUN).filter((position) => position >= to).length, neighbour: stemAt(to) },
  ];
}
