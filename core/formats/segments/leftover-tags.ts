/** Refuses an output that still has the term tags of its source. A tag holds the term's form, and would score as it. */
import { count, listSome, quote } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import type { FileSegment } from "./format.ts";

type Tags = [termStart: string, termEnd: string, transEnd: string];

/** These are the default tags, also as a tokenizer or an escape leaves them, and SGML's tag with its `tgt`. */
const KNOWN_TAG =
  /(?:<|&lt;) ?(?:(?:term ?_ ?(?:start|end)|trans ?_ ?end) ?(?:>|&gt;)|term (?=[^<>]{0,300}\btgt ?=))/gi;
/** A translation may happen to have three words around its source, but not the same three this often. */
const FEWEST_TAGGED_TERMS = 3;

/** A tag that the source itself holds is text, which a translation may keep. */
export function checkTags(reading: Reading, entries: FileSegment[], sources: string[]): void {
  const custom = customTagsIn(entries, sources);
  const tagsIn = (text: string): string[] => [
    ...(text.match(KNOWN_TAG) ?? []),
    ...custom.filter((tag) => text.includes(tag)),
  ];
  if (entries.every(({ text }) => text.search(KNOWN_TAG) < 0) && custom.length === 0) return;

  const held = new Set(sources.flatMap(tagsIn).map(plainTag));
  const found = entries.flatMap(({ text, line }, index) => {
    const tag = tagsIn(text).find((each) => !held.has(plainTag(each)));
    return tag === undefined ? [] : { tag, line, segment: index + 1 };
  });
  if (found.length === 0) return;
  const places = `${count(found.length, "segment")} (${listSome(found.map(({ segment }) => segment))})`;
  const message = `A term tag such as ${quote(found[0].tag.trim())} is left in ${places}. Send the translation and not the tagged source, and remove any tags that your system copied.`;
  reading.refuse("leftover_tags", message, found[0].line);
}

function plainTag(tag: string): string {
  return tag.toLowerCase().replace(/[<> ]|&[lg]t;/g, "");
}

/** Teams may choose their own tags, which nobody records. They show where a line is its source with tags put in. */
function customTagsIn(entries: FileSegment[], sources: string[]): readonly string[] {
  const terms = new Map<string, number>();
  for (let index = 0; index < entries.length; index++) {
    const { text } = entries[index];
    const tags = guessTags(text, sources[index]);
    if (!tags) continue;
    const key = tags.join(" ");
    const tagged = (terms.get(key) ?? 0) + countTagged(text, sources[index], tags);
    if (tagged >= FEWEST_TAGGED_TERMS) return tags;
    terms.set(key, tagged);
  }
  return [];
}

/** Reads the tags off the first and the last place where a text departs from its source. */
function guessTags(text: string, source: string): Tags | undefined {
  if (text.length <= source.length || source === "") return undefined;
  const start = sharedStart(text, source);
  const termAt = text.indexOf(" ", start) + 1;
  if (termAt === 0 || text[termAt] !== source[start]) return undefined;
  const term = sharedStart(text.slice(termAt), source.slice(start));
  const middleAt = text.lastIndexOf(" ", termAt + term) + 1;
  const end = text.length - sharedEnd(text, source);
  const tags: Tags = [
    text.slice(start, termAt - 1),
    text.slice(middleAt, text.indexOf(" ", middleAt)),
    text.slice(text.lastIndexOf(" ", end - 1) + 1, end),
  ];
  return new Set(tags).size === 3 && !tags.includes("") ? tags : undefined;
}

function sharedStart(text: string, source: string): number {
  let length = 0;
  while (length < source.length && text[length] === source[length]) length++;
  return length;
}

function sharedEnd(text: string, source: string): number {
  let length = 0;
  while (length < source.length && text.at(-1 - length) === source.at(-1 - length)) length++;
  return length;
}

/** Counts the tagged terms, provided that the text is exactly its source without the tags and their targets. */
function countTagged(text: string, source: string, [termStart, termEnd, transEnd]: Tags): number {
  const [before, ...pieces] = text.split(`${termStart} `);
  const bare = pieces.map((piece) => {
    const [middle, end] = [piece.indexOf(` ${termEnd} `), piece.indexOf(` ${transEnd}`)];
    return middle < 0 || end < middle ? "\n" : piece.slice(0, middle) + piece.slice(end + 1 + transEnd.length);
  });
  return before + bare.join("") === source ? pieces.length : 0;
}
