import type { GlossaryEntry } from "../../terms/glossary.ts";
import type { Flaw } from "../flawed-entries.ts";
import type { Entry, Tag } from "../format.ts";
import type { Reading } from "../reading.ts";

/** A glossary's entry as its file has it: untrimmed, and with `a|b` not yet split. */
export interface GlossaryRow extends GlossaryEntry {
  line: number;
  /** What the format has found wrong with it. */
  flaw?: Flaw;
}

/** A segment's line in a term list. The spans of its tags lie in its own `source`. */
export interface TermLine extends Entry {
  tags: Tag[];
}

interface Recognisable {
  /** Judges by the content alone. */
  recognises(reading: Reading): boolean;
}

export interface GlossaryFormat extends Recognisable {
  readGlossary(reading: Reading, add: (row: GlossaryRow) => void): void;
}

export interface TermListFormat extends Recognisable {
  readList(reading: Reading): Iterable<TermLine>;
}

export type TermFormat = GlossaryFormat | TermListFormat;
