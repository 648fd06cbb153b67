import type { Condition, HandoutTerm, Occurrence, Source, Span } from "../test-set.ts";
import type { Reading } from "./reading.ts";

/** The document of a test set that names none. */
export const DEFAULT_DOCUMENT = "all";

/** Where a segment stands in its file, and what the file calls it. */
export interface Place {
  line: number;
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
  tags?: Tag[];
  /** A blank line after the last text. It is a segment only if the file would be short without it. */
  trailing?: boolean;
}

/** A segment in a file that holds a whole test set. */
export interface Row extends Place {
  source: string;
  references: string[];
  terms: Occurrence[];
  /** By the condition's name. */
  handouts?: Map<string, HandoutTerm[]>;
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
  extension: string;
  mediaType: string;
  /** Judges by the content alone. */
  recognises(reading: Reading): boolean;
  readEntries(reading: Reading, role: Role): Iterable<Entry>;
  /** Only for a format that holds source, references and terms in one file. */
  readRows?(reading: Reading): Iterable<Row>;
  writeSource(source: Source, condition: Condition): string;
}
