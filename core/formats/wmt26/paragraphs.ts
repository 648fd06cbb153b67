import type { SourceSegment } from "../../base/test-set.ts";
import type { Assignment } from "../format.ts";

/** Each run of segments from one document. */
export function documentsOf({ segments }: Assignment): SourceSegment[][] {
  const documents: SourceSegment[][] = [];
  for (const [index, segment] of segments.entries()) {
    if (segment.doc !== segments[index - 1]?.doc) documents.push([]);
    documents.at(-1)?.push(segment);
  }
  return documents;
}

/** The test set's own. Without one, a segment is a line, unless each document is a single segment. */
export function delimiterOf({ paragraphDelimiter, segments }: Assignment): string | undefined {
  return paragraphDelimiter ?? (segments.some(({ doc }, index) => doc === segments[index - 1]?.doc) ? "\n" : undefined);
}

/** A delimiter inside a paragraph becomes a space, so that the document divides as it should. */
export function joinParagraphs(paragraphs: SourceSegment[], delimiter: string | undefined): string {
  if (delimiter === undefined) return paragraphs[0].source;
  return paragraphs.map(({ source }) => source.replaceAll(delimiter, " ")).join(delimiter);
}

/** Blank paragraphs after the last that is due are dropped, as blank lines at the end of a file are. */
export function splitParagraphs(text: string, delimiter: string | undefined, due: number, most: number): string[] {
  if (delimiter === undefined) return [text];
  const divided = delimiter.includes("\n") && !delimiter.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
  const parts = divided.split(delimiter, Math.min(most, divided.length) + 1);
  const isWhole = parts.length <= most;
  return isWhole && parts.slice(due).every((part) => !part.trim()) ? parts.slice(0, due) : parts;
}
