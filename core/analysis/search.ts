import { pace, type Steps } from "../base/steps.ts";
import { isMiss, type OutcomeName, outcomeNameOf } from "../scoring/outcome-names.ts";
import type { Corpus, JudgedOutput } from "./corpus.ts";

const CHARACTERS_PER_STEP = 50_000;

/**
 * Changing to lower and then upper case makes ß equal to ss, and the two small sigmas equal. It turns the Turkish İ
 * into an I with a combining dot, which is then removed.
 */
const fold = (text: string): string =>
  text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize().replaceAll("’", "'");

/** Finds text whatever its case and Unicode form. An empty query finds everything. */
export function textSearch(query = ""): (texts: readonly string[]) => boolean {
  const wanted = fold(query.trim());
  return (texts) => wanted === "" || texts.some((text) => fold(text).includes(wanted));
}

interface SegmentFilter {
  outcome?: OutcomeName | "missed";
  /** This is a term's id. If `outcome` is given too, one occurrence must fit both. */
  term?: string;
  doc?: string;
  q?: string;
}

/** Gives the indices of the segments that pass every filter. */
export function* findSegments(
  { testSet, bySegment }: Corpus,
  { lines, outcomes }: JudgedOutput,
  { outcome, term, doc, q }: SegmentFilter,
): Steps<number[]> {
  const hasText = textSearch(q);
  const fits = (name: OutcomeName): boolean => !outcome || (outcome === "missed" ? isMiss(name) : name === outcome);
  const hasOccurrence = (segment: number): boolean =>
    bySegment[segment].some(({ id }, index) => (!term || id === term) && fits(outcomeNameOf(outcomes[segment][index])));
  const isStepDone = pace(CHARACTERS_PER_STEP);
  const found: number[] = [];
  for (const [index, segment] of testSet.segments.entries()) {
    if (doc !== undefined && segment.doc !== doc) continue;
    if ((outcome || term) && !hasOccurrence(index)) continue;
    if (hasText([segment.source, ...segment.references, lines[index]])) found.push(index);
    if (q && isStepDone(3 * segment.source.length)) yield;
  }
  return found;
}
