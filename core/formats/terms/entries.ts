/** What all glossaries, term lists and hand-outs share: the shapes of their formats, and how an entry is cleaned. */
import type { HandoutTerm } from "../../base/test-set.ts";
import { count } from "../../base/wording.ts";
import { hasTargets } from "../../terms/rules.ts";
import type { Flaw, Reading } from "../files/reading.ts";
import type { FileSegment, Tag } from "../segments/format.ts";
import type { Mark } from "./marks.ts";
import { tidy } from "./notation.ts";
import type { Remarks } from "./remarks.ts";

/** A cell or an element as its file has it: untrimmed, and with `a|b` not yet split. */
export interface GlossaryTerm {
  text: string;
  marks?: Mark[];
}

/** A row of a table, a concept of a termbase, or a key of a JSON object. */
export interface GlossaryRow {
  sources: GlossaryTerm[];
  targets: GlossaryTerm[];
  line: number;
  /** What the format has found wrong with it. */
  flaw?: Flaw;
}

/** A segment's line in a term list. The spans of its tags lie in its own `source`. */
export interface TermLine extends FileSegment {
  tags: Tag[];
}

interface Recognisable {
  /** Judges by the file's content, and never by its name. */
  recognises(reading: Reading): boolean;
}

/** Takes what a glossary's reader finds. */
export interface GlossaryCollector {
  add(row: GlossaryRow): void;
  remarks: Remarks;
  /** The condition that is to hand the glossary out. WMT26 keeps the glossaries of two conditions in one file. */
  condition?: string;
}

export interface GlossaryFormat extends Recognisable {
  readGlossary(reading: Reading, collector: GlossaryCollector): void;
}

export interface TermListFormat extends Recognisable {
  readList(reading: Reading): Iterable<TermLine>;
}

export type TermFormat = GlossaryFormat | TermListFormat;

export function refuseAsTooLong(reading: Reading, line?: number): never {
  const message = `The glossary passes the limit of ${count(reading.limits.glossaryEntries, "term")}. Keep only those of this test set's field.`;
  return reading.refuse("too_many_entries", message, line);
}

/**
 * An entry of a glossary or a hand-out from the values that JSON gives for it, or none if it is flawed. Its target is
 * one value or a list. A blank form among others is dropped alone.
 */
export function readEntry(reading: Reading, source: unknown, target: unknown, line?: number): HandoutTerm[] {
  const values = [source, ...(Array.isArray(target) ? target : [target])];
  if (!values.every(isText)) {
    reading.flawed.add("notText", values, line);
    return [];
  }
  const [term, ...forms] = values.map((value) => String(value ?? ""));
  const targets = forms.filter(tidy);
  if (tidy(term) && targets.length > 0) return [{ source: term, targets }];
  reading.flawed.add("incomplete", values, line);
  return [];
}

/** The entries of a list of `{source, targets}`. */
export function readEntries(reading: Reading, items: readonly unknown[], line?: number): HandoutTerm[] {
  return items.flatMap((item) => {
    const { source = item, targets }: { source?: unknown; targets?: unknown } = Object(item);
    return readEntry(reading, source, targets, line);
  });
}

/** The entries of an object that `tableOf` or `glossaryTableOf` wrote. */
export function readGlossaryTable(reading: Reading, table: object, line?: number): HandoutTerm[] {
  const entries = Object.entries(table).flatMap(([source, targets]) => readEntry(reading, source, targets, line));
  for (const { targets } of entries) reading.tally("termForms", targets.length, line);
  return entries;
}

/** Tools that export tables write null for an empty cell, and a number for a term such as 112. */
function isText(value: unknown): boolean {
  return typeof value === "string" || typeof value === "number" || value === null || value === undefined;
}

/** Terms as WMT hands them out in JSON. One target is a string, and several are a list. */
export function tableOf(terms: HandoutTerm[]): Record<string, string | string[]> {
  const entries = Object.entries(glossaryTableOf(terms));
  return Object.fromEntries(entries.map(([source, targets]) => [source, targets.length === 1 ? targets[0] : targets]));
}

/** Lists each source once, with all its targets. */
export function glossaryTableOf(terms: HandoutTerm[]): Record<string, string[]> {
  return Object.fromEntries(
    Array.from(
      Map.groupBy(terms.filter(hasTargets), ({ source }) => source),
      ([source, repeats]) => [source, [...new Set(repeats.flatMap(({ targets }) => targets))]],
    ),
  );
}
