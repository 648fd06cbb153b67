import type { GlossaryEntry } from "../../terms/annotate.ts";
import type { Reading } from "../reading.ts";
import { count, quote } from "../wording.ts";
import type { GlossaryFormat, GlossaryRow } from "./term-format.ts";
import { tidy } from "./tidy.ts";

/** The entries of a glossary in any format, tidied and within the limits. */
export function collectGlossary(reading: Reading, format: GlossaryFormat): GlossaryEntry[] {
  const { glossaryEntries, termCharacters } = reading.limits;
  const entries: GlossaryEntry[] = [];
  let rows = 0;
  let firstIncomplete: GlossaryRow | undefined;
  format.readGlossary(reading, (row) => {
    if (++rows > glossaryEntries) refuseAsTooLong(reading, row.line);
    if ([row.source, ...row.targets].some(({ length }) => length > termCharacters)) refuseLongTerm(reading, row.line);
    const entry = entryOf(row);
    reading.tally("termForms", Math.max(row.targets.length, entry.targets.length), row.line);
    if (entry.source && entry.targets.length > 0) entries.push(entry);
    else firstIncomplete ??= row;
  });
  reading.refuseIfReported();
  reading.dropText();
  if (entries.length === 0) {
    const { source, target } = reading.langs;
    const message = `The glossary has no entry with both a source in "${source}" and a target in "${target}". Check the file and the language pair.`;
    reading.refuse("empty_glossary", message);
  }
  if (firstIncomplete) {
    const { source, targets, line } = firstIncomplete;
    const message = `Left out ${count(rows - entries.length, "term")} with no source or no accepted target, first ${quote(tidy(source || (targets[0] ?? "")))} on line ${line}.`;
    reading.warn("incomplete_entries", message);
  }
  return entries;
}

export function refuseAsTooLong(reading: Reading, line?: number): never {
  const message = `The glossary passes the limit of ${count(reading.limits.glossaryEntries, "term")}. Keep only those of this test set's field.`;
  return reading.refuse("too_many_entries", message, line);
}

export function refuseLongTerm(reading: Reading, line: number): never {
  const message = `A term passes the limit of ${count(reading.limits.termCharacters, "character")}. Check that the file is a glossary, and that no closing quote is missing.`;
  return reading.refuse("term_too_long", message, line);
}

function entryOf({ source, targets, preferred = "" }: GlossaryRow): GlossaryEntry {
  const [marked] = formsOf(preferred);
  // In a copy, no string keeps the file's whole text alive, and no list has spare room.
  return JSON.parse(JSON.stringify({ source: tidy(source), targets: targets.flatMap(formsOf), preferred: marked }));
}

function formsOf(text: string): string[] {
  return text.split("|").map(tidy).filter(Boolean);
}
