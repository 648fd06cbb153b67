import type { MarkedSegment, MarkedText } from "./marked-segment.ts";

/** Characters on each side of the occurrence. */
const REACH = 160;

// A cut stops at the paragraph's end, else moves to a space if one is near, and never leaves half a surrogate pair.

function leadUp(text: string): string {
  const line = text.slice(text.lastIndexOf("\n") + 1);
  return line.length > REACH ? `…${line.slice(-REACH).replace(/^\S{0,20}\s|^\p{Cs}/u, "")}` : line;
}

function followOn(text: string): string {
  const [line] = text.split("\n", 1);
  return line.length > REACH ? `${line.slice(0, REACH).replace(/\s\S{0,20}$|\p{Cs}$/u, "")}…` : line;
}

/** `position` says where to look, as a share of the text, if the occurrence is not in it. */
function excerptOf({ text, marks }: MarkedText, occurrence: number, position: number): MarkedText {
  const mark = marks[occurrence];
  if (text.length <= 3 * REACH) return { text, marks: [mark] };
  const guess = Math.round(position * text.length);
  const [start, end] = mark.span ?? [guess, guess];
  // Where the place is a guess, the paragraphs around it are kept too.
  const flowing = mark.span ? text : text.replaceAll("\n", " ");
  const [before, after] = [leadUp(flowing.slice(0, start)), followOn(flowing.slice(end))];
  return {
    text: before + text.slice(start, end) + after,
    marks: [{ ...mark, span: mark.span && [before.length, before.length + end - start] }],
  };
}

/** A segment narrowed to one occurrence, with long texts cut to the words around it. */
export function excerpt(segment: MarkedSegment, occurrence: number): MarkedSegment {
  const { source, references, outputs, occurrences } = segment;
  const position = (source.marks[occurrence].span?.[0] ?? 0) / (source.text.length || 1);
  const cut = (text: MarkedText): MarkedText => excerptOf(text, occurrence, position);
  return {
    ...segment,
    occurrences: [occurrences[occurrence]],
    source: cut(source),
    references: references.map(cut),
    outputs: outputs.map(cut),
  };
}
