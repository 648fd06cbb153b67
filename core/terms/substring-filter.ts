/** Narrows a long glossary to the entries that one text could need, in a single pass over that text. */
import type { HandoutTerm } from "../base/test-set.ts";

/** Entries are filed under a hash of this many of their first characters, or of all where they have fewer. */
const KEY_LENGTH = 5;

const extend = (key: number, text: string, at: number): number => (Math.imul(key, 65_599) + text.charCodeAt(at)) | 0;

function keyOf(source: string): number {
  let key = 0;
  for (let at = 0; at < Math.min(source.length, KEY_LENGTH); at++) key = extend(key, source, at);
  return key;
}

/** The filter keeps each entry whose source term stands anywhere in a text, even inside a word, in either letter case. */
export function substringFilter(glossary: readonly HandoutTerm[]): (text: string) => HandoutTerm[] {
  const sources = glossary.map(({ source }) => source.trim().toLowerCase());
  const filed = Map.groupBy(sources.keys(), (entry) => keyOf(sources[entry]));
  return (original) => {
    const text = original.toLowerCase();
    const found = new Set<number>();
    for (let start = 0; start < text.length; start++) {
      let key = 0;
      for (let at = start; at < Math.min(text.length, start + KEY_LENGTH); at++) {
        key = extend(key, text, at);
        filed.get(key)?.forEach((entry) => {
          if (text.startsWith(sources[entry], start)) found.add(entry);
        });
      }
    }
    return [...found].sort((a, b) => a - b).map((entry) => glossary[entry]);
  };
}
