/** Turns the marks of a text into what a page shows: pieces to highlight, and a list of misses. */
import { isMiss, OUTCOME_NAMES, type OutcomeName } from "../../../../core/scoring/outcome-names.ts";
import type { SegmentList } from "../../../../worker/api-types.ts";

export type MarkedSegment = SegmentList["segments"][number];
export type MarkedText = MarkedSegment["source"];

/** A piece is a stretch of text that the same occurrences cover throughout. */
export interface Piece {
  text: string;
  /** These occurrences cover it, the innermost first. */
  within: number[];
  /** These occurrences end with it. */
  ending: number[];
}

/** Cuts a text wherever a mark starts or ends, since elements cannot overlap as terms can. */
export function piecesOf({ text, marks }: MarkedText): Piece[] {
  const spans = marks.flatMap(({ span }, occurrence) => (span ? { occurrence, start: span[0], end: span[1] } : []));
  const starting = Map.groupBy(spans, ({ start }) => start);
  const cuts = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  let open: typeof spans = [];
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index];
    open = [...open, ...(starting.get(start) ?? [])]
      .filter((span) => span.end > start)
      .sort((a, b) => a.end - a.start - (b.end - b.start));
    return {
      text: text.slice(start, end),
      within: open.map(({ occurrence }) => occurrence),
      ending: open.filter((span) => span.end === end).map(({ occurrence }) => occurrence),
    };
  });
}

export interface Miss {
  term: string;
  source: string;
  targets: string[];
  outcome: OutcomeName;
  /** This is the wrong rendering, if one was located. */
  text?: string;
  count: number;
}

/** Lists an output's misses, and counts equal ones together. */
export function missesIn({ occurrences }: MarkedSegment, { text, marks }: MarkedText): Miss[] {
  const misses = marks.flatMap(({ outcome, span }, index) =>
    outcome && isMiss(outcome) ? { ...occurrences[index], outcome, text: span ? text.slice(...span) : undefined } : [],
  );
  const alike = Map.groupBy(misses, (miss) => JSON.stringify([miss.term, miss.outcome, miss.text, miss.targets]));
  return Array.from(alike.values(), (same) => ({ ...same[0], count: same.length })).sort(
    (a, b) => OUTCOME_NAMES.indexOf(a.outcome) - OUTCOME_NAMES.indexOf(b.outcome),
  );
}
