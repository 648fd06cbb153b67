/** What a file format must provide, and the shapes in which it gives its segments. */

import type {
  Condition,
  HandoutTerm,
  Labelled,
  Occurrence,
  Sentence,
  Source,
  SourceSegment,
  Span,
  TestSet,
} from "../../base/test-set.ts";
import { allSegments } from "../../base/test-set.ts";
import type { Matcher } from "../../terms/matcher.ts";
import type { Reading } from "../files/reading.ts";

/** The document of a test set that names none. */
export const DEFAULT_DOCUMENT = "all";

/** Where a segment stands in its file, and what the file calls it. */
export interface FilePosition {
  /** A file that is parsed whole gives no line. */
  line?: number;
  id?: string;
  doc?: string;
}

/** A term that is marked in a text. An empty tag has no span. */
export interface Tag extends HandoutTerm {
  span?: Span;
}

/** A segment in a file that holds one text: a source, a reference or an output. */
export interface FileSegment extends FilePosition, Labelled {
  text: string;
  /** The source, where the file repeats it. */
  source?: string;
  /** This replaces `text` in a format that may have several references for a segment, or none. */
  references?: string[];
  tags?: Tag[];
  /** The terms that a source hands out with the segment, and does not mark in it. One that is due twice is listed twice. */
  handout?: HandoutTerm[];
  /** This marks a blank line after the last text. It counts as a segment only if the file would be short without it. */
  trailing?: boolean;
}

/** A segment in a file that holds a whole test set. */
export interface Row extends FilePosition, Labelled {
  source: string;
  /** The list is empty for a segment that is not scored, and throughout a test set without references. */
  references: string[];
  terms: Occurrence[];
  sentences?: Sentence[];
  /** The key is the condition's name. */
  handouts?: Map<string, HandoutTerm[]>;
}

/** A test set as its files give it. The segments with no references are still among the others. */
export interface ParsedTestSet {
  testSet: TestSet;
  /** For each segment, a glossary whose terms have yet to be looked for in it. */
  glossaries?: HandoutTerm[][];
}

/** The source as teams translate it, with the segments that are not scored among the others. */
export interface FullSource extends Pick<Source, "langs" | "paragraphDelimiter"> {
  segments: SourceSegment[];
}

export type Role = "source" | "reference" | "output";

/**
 * A file format. Its readers yield segments one at a time and report what is malformed. Limits, ids, counts and
 * warnings are the same for every format, and are seen to by their callers.
 */
export interface Format<Name extends string = string> {
  name: Name;
  /** Messages call the format by this title. */
  title: string;
  /** Judges by the file's content, and never by its name. */
  recognises(reading: Reading): boolean;
  /** `fullSource` is given for an output, since some formats need it to divide their text into segments. */
  readEntries(reading: Reading, role: Role, fullSource?: FullSource): Iterable<FileSegment>;
  /**
   * A format has this if it holds source, references and terms in one file. It then cannot serve as a source or a
   * reference alone.
   */
  readTestSet?(reading: Reading): ParsedTestSet;
  /** Whether the file shows that it is a source, and has no translation. */
  isSource?(reading: Reading): boolean;
}

/** A format in which teams can download the source. */
export interface WritableFormat<Name extends string = string> extends Format<Name> {
  extension: string;
  mediaType: string;
  /** Whether it has a place for a condition's glossary. The others get the entries that stand in each segment. */
  holdsGlossary?: boolean;
  /** `matcher` finds the hand-out's terms in the source, for a format that tags them there. */
  writeSource(fullSource: FullSource, condition: Condition, matcher: Matcher): string;
}

/** Takes from a sentence pair what its file's role asks for: the source, or the translations. */
export function entryOfPair({ source, references, ...position }: Omit<Row, "terms">, role: Role): FileSegment {
  if (role === "source") return { ...position, text: source };
  return { ...position, source, text: references[0] ?? "", references };
}

export function fullSourceOf(source: Source): FullSource {
  return { langs: source.langs, paragraphDelimiter: source.paragraphDelimiter, segments: allSegments(source) };
}
