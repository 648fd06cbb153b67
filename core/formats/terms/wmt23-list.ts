import * as z from "zod";
import { mostlyBeginsWith } from "../containers/lines.ts";
import type { Tag } from "../format.ts";
import { readLines } from "../plain-text.ts";
import type { Reading } from "../reading.ts";
import { listSome, quote } from "../wording.ts";
import { languageTest } from "./language-test.ts";
import type { TermLine, TermListFormat } from "./term-format.ts";

const LIST_START = /^\[\s*(?:\{|\]$)/;
const pairs = z.array(z.record(z.string(), z.unknown()));

/** The term lists of WMT23: a line for each segment, as in `[{"en": "valve", "fr": "vanne"}]`. */
export const wmt23List: TermListFormat = {
  recognises: ({ text }) => mostlyBeginsWith(text, LIST_START),
  *readList(reading): Generator<TermLine> {
    const tagOf = pairReader(reading);
    for (const entry of readLines(reading)) {
      reading.checkRecordLength(entry.text.length, entry.line);
      yield { ...entry, tags: parsePairs(reading, entry).flatMap((pair) => tagOf(pair, entry.line)) };
    }
  },
};

function parsePairs(reading: Reading, { text, line }: { text: string; line: number }): Record<string, unknown>[] {
  try {
    return pairs.parse(JSON.parse(text.trim() || "[]"));
  } catch {
    const { source, target } = reading.langs;
    const message = `The line is cut off, or is not a JSON list of term pairs. Write it as [{"${source}": "…", "${target}": "…"}], or as [] for a segment without terms.`;
    reading.report("invalid_json", message, line);
    return [];
  }
}

function pairReader(reading: Reading): (pair: Record<string, unknown>, line: number) => Tag[] {
  const sides = [reading.langs.source, reading.langs.target].map((code) => ({ code, names: languageTest(code) }));
  return (pair, line) => {
    const keys = Object.keys(pair);
    const [source, target] = sides.map(({ code, names }) => {
      const key = keys.find(names);
      if (key !== undefined) return pair[key];
      const message = `A term has nothing under "${code}"; its keys are ${listSome(keys.map(quote)) || "missing"}. Check the language pair.`;
      return reading.refuse("wrong_language", message, line);
    });
    if (typeof source === "string" && typeof target === "string") return [{ source, targets: [target] }];
    reading.report("invalid_term", "A term's source or target is not a string. Give both as strings.", line);
    return [];
  };
}
