/** Cuts segments that are whole documents into parts that can be read: rows of paragraphs, or excerpts. */
import { excerpt } from "../../../../core/analysis/marked-segment.ts";
import { alignParagraphs, paragraphAt, paragraphStarts } from "../../../../core/terms/paragraphs.ts";
import type { MarkedSegment, MarkedText } from "./pieces.ts";

const LONGEST_PARAGRAPH = 1200;
/** Each row copies the mark of every occurrence. To stay under this many marks, a row may hold several paragraphs. */
const MOST_MARKS = 100_000;

export function isDocument({ source, references, outputs }: MarkedSegment): boolean {
  return [source, ...references, ...outputs].some(({ text }) => text.length > LONGEST_PARAGRAPH);
}

/** A reader who asks for one term gets its passages, and need not hunt for it through a whole document. */
export function passagesOf(segment: MarkedSegment, term: string | undefined): MarkedSegment[] {
  if (term === undefined || !isDocument(segment)) return [segment];
  return segment.occurrences.flatMap((occurrence, index) => (occurrence.term === term ? excerpt(segment, index) : []));
}

/** Cuts texts into rows, each with a paragraph of the source and what goes with it in every translation. */
export function sideBySide(source: MarkedText, translations: MarkedText[]): MarkedText[][] {
  const paragraphs = paragraphStarts(source.text);
  const perRow = Math.ceil((paragraphs.length * Math.max(source.marks.length, 100)) / MOST_MARKS);
  const starts = paragraphs.filter((_, index) => index % perRow === 0);
  const rows = Math.max(starts.length, 1);
  const cutsOf = ({ text, marks }: MarkedText): number[] => {
    const own = paragraphStarts(text);
    const links = marks.flatMap(({ span }, occurrence) => {
      const inSource = source.marks[occurrence].span;
      return span && inSource ? { source: paragraphAt(starts, inSource[0]), target: paragraphAt(own, span[0]) } : [];
    });
    const firsts = alignParagraphs(links, rows, own.length).map((paragraph) => own.at(paragraph) ?? text.length);
    return [0, ...firsts.slice(1, rows), text.length];
  };
  const columns = [
    { whole: source, cuts: [0, ...starts.slice(1), source.text.length] },
    ...translations.map((whole) => ({ whole, cuts: cutsOf(whole) })),
  ];
  return Array.from({ length: rows }, (_, row) =>
    columns.map(({ whole, cuts }) => part(whole, cuts[row], cuts[row + 1])),
  );
}

function part({ text, marks }: MarkedText, from: number, to: number): MarkedText {
  const own = text.slice(from, to).trimEnd();
  return {
    text: own,
    marks: marks.map((mark) => {
      const [start, end] = (mark.span ?? [0, 0]).map((offset) => Math.min(Math.max(offset - from, 0), own.length));
      return { ...mark, span: start < end ? [start, end] : null };
    }),
  };
}
