import { pace, type Steps } from "../base/steps.ts";
import { isMiss, type Verdict, verdictOf } from "../scoring/verdict.ts";
import type { Corpus, JudgedOutput } from "./corpus.ts";

const CHARACTERS_PER_STEP = 50_000;

/** Going through both cases makes one of ß and ss, and of the two sigmas. It leaves Turkish İ with a dot of its own. */
const fold = (text: string): string =>
  text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize().replaceAll("’", "'");

/** Finds text whatever its case and Unicode form. An empty query finds everything. */
export function textSearch(query = ""): (texts: readonly string[]) => boolean {
  const wanted = fold(query.trim());
  return (texts) => wanted === "" || texts.some((text) => fold(text).includes(wanted));
}

export interface SegmentFilter {
  outcome?: Verdict | "missed";
  /** A term's id. With `outcome`, one occurrence must fit both. */
  term?: string;
  doc?: string;
  q?: string;
}

/** The indices of the segments that pass every filter. */
export function* findSegments(
  { testSet, bySegment }: Corpus,
  { lines, outcomes }: JudgedOutput,
  { outcome, term, doc, q }: SegmentFilter,
): Steps<number[]> {
  const hasText = textSearch(q);
  const fits = (verdict: Verdict): boolean =>
    !outcome || (outcome === "missed" ? isMiss(verdict) : verdict === outcome);
  const hasOccurrence = (segment: number): boolean =>
    bySegment[segment].some(({ id }, index) => (!term || id === term) && fits(verdictOf(outcomes[segment][index])));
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
