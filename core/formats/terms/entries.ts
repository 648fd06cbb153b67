/** What all glossaries, term lists and hand-outs share: the shapes of their formats, and how an entry is cleaned. */
import type { HandoutTerm } from "../../base/test-set.ts";
import { count } from "../../base/wording.ts";
import type { GlossaryEntry } from "../../terms/glossary.ts";
import { hasTargets } from "../../terms/rules.ts";
import type { Flaw, Reading } from "../files/reading.ts";
import type { Entry, Tag } from "../segments/format.ts";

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
  /** Judges by the file's content, and never by its name. */
  recognises(reading: Reading): boolean;
}

export interface GlossaryFormat extends Recognisable {
  readGlossary(reading: Reading, add: (row: GlossaryRow) => void): void;
}

export interface TermListFormat extends Recognisable {
  readList(reading: Reading): Iterable<TermLine>;
}

export type TermFormat = GlossaryFormat | TermListFormat;

/** The entries of a glossary in any format, tidied and within the limits. */
export function collectGlossary(reading: Reading, format: GlossaryFormat): GlossaryEntry[] {
  const { glossaryEntries, termCharacters } = reading.limits;
  const entries: GlossaryEntry[] = [];
  let rows = 0;
  format.readGlossary(reading, (row) => {
    if (++rows > glossaryEntries) refuseAsTooLong(reading, row.line);
    const texts = [row.source, ...row.targets];
    const flaw = row.flaw ?? (texts.some(({ length }) => length > termCharacters) ? "tooLong" : undefined);
    if (flaw) return reading.flawed.add(flaw, texts, row.line);
    const entry = entryOf(row);
    reading.tally("termForms", Math.max(row.targets.length, entry.targets.length), row.line);
    if (entry.source && entry.targets.length > 0) entries.push(entry);
    else reading.flawed.add("incomplete", texts, row.line);
  });
  reading.refuseIfReported();
  if (entries.length === 0) {
    const { source, target } = reading.langs;
    const { code, message, line } = reading.flawed.firstProblem() ?? {
      code: "empty_glossary",
      message: `The glossary has no entry with both a source in "${source}" and a target in "${target}". Check the file and the language pair.`,
    };
    reading.refuse(code, message, line);
  }
  return entries;
}

export function refuseAsTooLong(reading: Reading, line?: number): never {
  const message = `The glossary passes the limit of ${count(reading.limits.glossaryEntries, "term")}. Keep only those of this test set's field.`;
  return reading.refuse("too_many_entries", message, line);
}

function entryOf({ source, targets, preferred = "" }: GlossaryRow): GlossaryEntry {
  const [marked] = formsOf(preferred);
  // Copy the entry to save memory: a sliced string keeps the file's whole text alive, and a grown list has spare
  // capacity.
  return JSON.parse(JSON.stringify({ source: tidy(source), targets: targets.flatMap(formsOf), preferred: marked }));
}

function formsOf(text: string): string[] {
  return text.split("|").map(tidy).filter(Boolean);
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

/** A term with no such character is blank, since the matcher finds no token in it. */
const VISIBLE = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u;

/** A term without the padding and the line breaks that cells and elements collect. Empty if it is blank. */
export function tidy(term: string): string {
  return VISIBLE.test(term) ? term.trim().replace(/\s{2,}|[\t\n\r]/g, " ") : "";
}

/** Normalises a header or a status: "Source term", "source_term" and "sourceTerm" are one. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, "");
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
