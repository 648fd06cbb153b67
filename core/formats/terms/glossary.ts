import type { GlossaryEntry } from "../../terms/glossary.ts";
import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";
import type { GlossaryFormat, GlossaryRow } from "./term-format.ts";
import { tidy } from "./tidy.ts";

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
  reading.dropText();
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
  // In a copy, no string keeps the file's whole text alive, and no list has spare room.
  return JSON.parse(JSON.stringify({ source: tidy(source), targets: targets.flatMap(formsOf), preferred: marked }));
}

function formsOf(text: string): string[] {
  return text.split("|").map(tidy).filter(Boolean);
}
