import type { Token } from "../language/language.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";
import { type Stretch, wholeTokens } from "./stretch.ts";

/** How many words, terms aside, make running text. */
const RUN = 3;

/** What lies on one side of a match. */
interface Side {
  /** The words up to the edge of the segment, terms aside, counted as far as `RUN`. */
  words: number;
  /** The stem of the word that touches the match, if one does. */
  neighbour?: string;
}

type Sides = [before: Side, after: Side];

/**
 * For each occurrence, whether its match is stranded: only terms and punctuation lie between it and an edge of the
 * output, where every reference that has the term has running text on that side. Pasting terms onto a line does that.
 */
export function findStranded({ references }: SegmentTerms, { tokens, matches, plain }: MatchedText): boolean[] {
  // In a line of a few words, such as a button's label, honest rewording moves a term to the edge all the time.
  const isTerse = plain.length > 0 && plain.length < RUN;
  const inOutput = matches.map((match) => match && sidesOf(match, tokens, plain));
  if (isTerse || !inOutput.some((sides) => sides?.some(({ words }) => words === 0))) return matches.map(() => false);

  const inReferences = references.map((reference) =>
    reference.matches.map((match) => match && sidesOf(match, reference.tokens, reference.plain)),
  );
  return inOutput.map((found, occurrence) => {
    const expected = inReferences.map((sides) => sides[occurrence]).filter((sides) => sides !== undefined);
    return found !== undefined && expected.length > 0 && expected.every((sides) => isAdrift(found, sides));
  });
}

/** An output that merely stops short leaves a term at its edge too, but still joined to the reference's neighbour. */
function isAdrift(found: Sides, expected: Sides): boolean {
  return [0, 1].some((outer) => {
    const { neighbour } = found[1 - outer];
    const isJoined = neighbour !== undefined && neighbour === expected[1 - outer].neighbour;
    return found[outer].words === 0 && expected[outer].words === RUN && !isJoined;
  });
}

function sidesOf(match: Stretch, tokens: readonly Token[], plain: readonly number[]): Sides {
  const { from, to } = wholeTokens(match);
  const stemAt = (position: number): string | undefined =>
    tokens[position]?.isWord ? tokens[position].stem : undefined;
  return [
    { words: plain.slice(0, RUN).filter((position) => position < from).length, neighbour: stemAt(from - 1) },
    { words: plain.slice(-RUN).filter((position) => position >= to).length, neighbour: stemAt(to) },
  ];
}
