import type { Match } from "./matcher.ts";
import type { MatchedText, SegmentTerms } from "./segment-terms.ts";

/** How many words, terms aside, make running text. */
const RUN = 3;

/**
 * For each occurrence, whether its match is stranded: only terms and punctuation lie between it and an edge of the
 * output, where every reference that has the term has running text on that side. Pasting terms onto a line does that.
 */
export function findStranded({ search, references }: SegmentTerms, { tokens, matches }: MatchedText): boolean[] {
  const plain = search.wordsOutsideForms(tokens);
  const opens = (match: Match): boolean => match.from < (plain.at(0) ?? Infinity);
  const closes = (match: Match): boolean => match.to > (plain.at(-1) ?? -1);
  // In a line of a few words, such as a button's label, honest rewording moves a term to the edge all the time.
  const isTerse = plain.length > 0 && plain.length < RUN;
  if (isTerse || !matches.some((match) => match && (opens(match) || closes(match)))) return matches.map(() => false);

  const plainInReferences = references.map((reference) => search.wordsOutsideForms(reference.tokens));
  return matches.map((match, occurrence) => {
    const verdicts = references.flatMap((reference, index) => {
      const due = reference.matches[occurrence];
      if (!match || !due) return [];
      const hasTextBefore = (plainInReferences[index].at(RUN - 1) ?? Infinity) < due.from;
      const hasTextAfter = (plainInReferences[index].at(-RUN) ?? -1) >= due.to;
      return (opens(match) && hasTextBefore) || (closes(match) && hasTextAfter);
    });
    return verdicts.length > 0 && verdicts.every(Boolean);
  });
}
