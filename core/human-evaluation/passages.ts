/** Nobody can give one score to ten pages, so raters get a passage of a document: a few whole paragraphs. */
import type { MarkedSegment, MarkedText } from "../analysis/marked-segment.ts";
import type { Segment } from "../base/test-set.ts";
import { alignParagraphs, paragraphAt, paragraphStarts } from "../terms/paragraphs.ts";

/**
 * A segment of several paragraphs counts as a document once its source or a reference has more characters than this.
 */
const LONGEST_RATED_WHOLE = 1200;
/** A passage has this many characters in the source or the reference, since a heading alone gives nothing to judge. */
const SHORTEST_PASSAGE = 200;
/** Where it is unclear which paragraphs translate a passage, up to this many more are shown on each side. */
const WIDEST_MARGIN = 3;

export interface Passage {
  /** Paragraphs of the source, with `to` exclusive. */
  from: number;
  to: number;
  /** The indices of the document's occurrences that stand in it. */
  occurrences: number[];
}

/** The part of a text that translates a passage. Its marks are those of the passage's occurrences. */
interface PassageText extends MarkedText {
  /**
   * This is false where the paragraphs may not line up. The text then includes their neighbours, so nothing seems lost.
   */
  sure: boolean;
}

export function isDocument({ source, references }: Segment): boolean {
  return (
    [source, ...references].some(({ length }) => length > LONGEST_RATED_WHOLE) && paragraphStarts(source).length > 1
  );
}

/** Lines a text up with its source once, and gives a function that cuts any passage from it. */
export function passageCutter(source: MarkedText, { text, marks }: MarkedText): (passage: Passage) => PassageText {
  const [inSource, own] = [source.text, text].map(paragraphStarts);
  const links = marks.flatMap(({ span }, occurrence) => {
    const due = source.marks[occurrence].span;
    return span && due ? { source: paragraphAt(inSource, due[0]), target: paragraphAt(own, span[0]) } : [];
  });
  const firsts = alignParagraphs(links, inSource.length, own.length).with(0, 0);
  const surplus = Math.abs(own.length - inSource.length);

  const cut = (first: number, end: number, occurrences: number[]): MarkedText => {
    const offset = own.at(Math.max(first, 0)) ?? text.length;
    const part = text.slice(offset, own.at(end)).trimEnd();
    return {
      text: part,
      marks: occurrences.map((occurrence) => {
        const mark = marks[occurrence];
        const [start, stop] = (mark.span ?? [-1, -1]).map((place) => place - offset);
        return { ...mark, span: mark.span && start >= 0 && stop <= part.length ? [start, stop] : null };
      }),
    };
  };
  return ({ from, to, occurrences }) => {
    const exact = cut(firsts[from], firsts[to], occurrences);
    const isPlaced = exact.marks.some(({ span }) => span) || (surplus === 0 && firsts[from] === from);
    if (isPlaced && firsts[to] - firsts[from] === to - from) return { ...exact, sure: true };
    const margin = Math.min(Math.max(surplus, 1), WIDEST_MARGIN);
    return { ...cut(firsts[from] - margin, firsts[to] + margin, occurrences), sure: false };
  };
}

/** Divides a document into passages. Each paragraph of the source is in exactly one of them. */
export function passagesOf({ source, references: [reference = source] }: MarkedSegment): Passage[] {
  const starts = paragraphStarts(source.text);
  const shortest = SHORTEST_PASSAGE * Math.min(1, source.text.length / reference.text.length);
  const firsts = [0];
  let reached = 0;
  for (const [paragraph, start] of starts.entries()) {
    if (Math.min(start - reached, source.text.length - start) < shortest) continue;
    firsts.push(paragraph);
    reached = start;
  }
  const offsets = firsts.map((paragraph) => starts[paragraph]);
  const byPassage = Map.groupBy(source.marks.keys(), (occurrence) => {
    const { span } = source.marks[occurrence];
    return span && paragraphAt(offsets, span[0]);
  });
  return firsts.map((from, index) => ({
    from,
    to: firsts.at(index + 1) ?? starts.length,
    occurrences: byPassage.get(index) ?? [],
  }));
}
