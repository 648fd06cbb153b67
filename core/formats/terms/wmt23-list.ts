import * as z from "zod";
import { mostlyBeginsWith } from "../containers/lines.ts";
import { readLines } from "../plain-text.ts";
import type { Reading } from "../reading.ts";
import { listSome, quote } from "../wording.ts";
import { readEntry } from "./json-entries.ts";
import { languageTest } from "./language-test.ts";
import type { TermLine, TermListFormat } from "./term-format.ts";

const LIST_START = /^\[\s*(?:\{|\]$)/;
const pairs = z.array(z.unknown());

/** The term lists of WMT23: a line for each segment, as in `[{"en": "valve", "fr": "vanne"}]`. */
export const wmt23List: TermListFormat = {
  recognises: ({ text }) => mostlyBeginsWith(text, LIST_START),
  *readList(reading): Generator<TermLine> {
    const [isSource, isTarget] = [reading.langs.source, reading.langs.target].map(languageTest);
    let firstLacking: { keys: string[]; line: number } | undefined;
    let hasLanguages = false;
    for (const entry of readLines(reading)) {
      reading.checkRecordLength(entry.text.length, entry.line);
      const tags = parsePairs(reading, entry).flatMap((item) => {
        const pair: Record<string, unknown> = typeof item === "object" ? { ...item } : {};
        const keys = Object.keys(pair);
        const sides = [keys.find(isSource), keys.find(isTarget)];
        if (sides.includes(undefined)) firstLacking ??= { keys, line: entry.line };
        else hasLanguages = true;
        const [source, target] = sides.map((key) => key && pair[key]);
        return readEntry(reading, source, target, entry.line);
      });
      yield { ...entry, tags };
    }
    if (hasLanguages || !firstLacking) return;
    const { source, target } = reading.langs;
    const message = `No term has both "${source}" and "${target}"; the keys of the first are ${listSome(firstLacking.keys.map(quote)) || "missing"}. Check the language pair.`;
    reading.refuse("wrong_language", message, firstLacking.line);
  },
};

function parsePairs(reading: Reading, { text, line }: { text: string; line: number }): unknown[] {
  try {
    return pairs.parse(JSON.parse(text.trim() || "[]"));
  } catch {
    const { source, target } = reading.langs;
    const message = `The line is cut off, or is not a JSON list of term pairs. Write it as [{"${source}": "…", "${target}": "…"}], or as [] for a segment without terms.`;
    reading.report("invalid_json", message, line);
    return [];
  }
}
