import type { Condition, HandoutTerm, Occurrence, Source, SourceSegment, Span, TestSet } from "../../base/test-set.ts";
import type { Matcher } from "../../terms/matcher.ts";
import type { Reading } from "../files/reading.ts";

/** The document of a test set that names none. */
export const DEFAULT_DOCUMENT = "all";

/** Where a segment stands in its file, and what the file calls it. */
export interface Place {
  /** None in a file that is parsed whole. */
  line?: number;
  id?: string;
  doc?: string;
}

/** A term that is marked in a text. An empty tag has no span. */
export interface Tag extends HandoutTerm {
  span?: Span;
}

/** A segment in a file that holds one text: a source, a reference or an output. */
export interface Entry extends Place {
  text: string;
  /** The source, where the file repeats it. */
  source?: string;
  /** In place of `text`, where a file of references may have several for a segment, or none. */
  references?: string[];
  tags?: Tag[];
  /** A blank line after the last text. It is a segment only if the file would be short without it. */
  trailing?: boolean;
}

/** A segment in a file that holds a whole test set. */
export interface Row extends Place {
  source: string;
  /** None for a segment that is not scored. */
  references: string[];
  terms: Occurrence[];
  /** By the condition's name. */
  handouts?: Map<string, HandoutTerm[]>;
}

/** A test set as its files give it. The segments with no references are still among the others. */
export interface Draft {
  testSet: TestSet;
  /** For each segment, a glossary whose terms have yet to be looked for in it. */
  glossaries?: HandoutTerm[][];
}

/** What a team works from: every segment, scored or not. */
export interface Assignment extends Pick<Source, "langs" | "paragraphDelimiter"> {
  segments: SourceSegment[];
}

export type Role = "source" | "reference" | "output";

/**
 * A file format. Its readers yield segments one at a time and report what is malformed. Limits, ids, counts and
 * warnings are the same for every format, and are seen to by their callers.
 */
export interface Format<Name extends string = string> {
  name: Name;
  /** For messages. */
  title: string;
  /** Judges by the content alone. */
  recognises(reading: Reading): boolean;
  /** An output comes with the assignment that it answers. */
  readEntries(reading: Reading, role: Role, assignment?: Assignment): Iterable<Entry>;
  /** Only for a format that holds source, references and terms in one file, and cannot be one side of a test set. */
  readTestSet?(reading: Reading): Draft;
}

/** A format in which teams can download the source. */
export interface WritableFormat<Name extends string = string> extends Format<Name> {
  extension: string;
  mediaType: string;
  /** Whether it has a place for a condition's glossary. The others get the entries that stand in each segment. */
  holdsGlossary?: boolean;
  /** `matcher` finds the hand-out's terms in the source, for a format that tags them there. */
  writeSource(assignment: Assignment, condition: Condition, matcher: Matcher): string;
}

/** A source with its translations, as one side of a test set or as an output. */
export function entryOfPair({ source, references, ...place }: Omit<Row, "terms">, role: Role): Entry {
  if (role === "source") return { ...place, text: source };
  return { ...place, source, text: references[0] ?? "", references };
}
