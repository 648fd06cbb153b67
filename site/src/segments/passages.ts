import { excerpt } from "../../../core/analysis/excerpt.ts";
import type { MarkedSegment } from "./pieces.ts";

const LONGEST_PARAGRAPH = 1200;

export function isDocument({ source, references, outputs }: MarkedSegment): boolean {
  return [source, ...references, ...outputs].some(({ text }) => text.length > LONGEST_PARAGRAPH);
}

/** A reader who asks for one term gets its passages, and need not hunt for it through a whole document. */
export function passagesOf(segment: MarkedSegment, term: string | undefined): MarkedSegment[] {
  if (term === undefined || !isDocument(segment)) return [segment];
  return segment.occurrences.flatMap((occurrence, index) => (occurrence.term === term ? excerpt(segment, index) : []));
}
