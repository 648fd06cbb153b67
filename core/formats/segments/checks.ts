/** The checks that every format's segments pass through: limits, repeated ids and the declared language. */

import { tagOf } from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import { isKnownLanguage, langsFrom, languageNames } from "../../language/codes.ts";
import { tagsFit } from "../../language/regions.ts";
import { type Line, linesOf } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import { DEFAULT_DOCUMENT, type FilePosition, type FileSegment, type Role } from "./format.ts";
import { lengthOf } from "./length.ts";

/** NFKC makes at most this many characters of one. */
const MOST_GROWTH = 18;
const MAY_GROW = /[\p{Changes_When_NFKC_Casefolded}--\p{ASCII}]/gv;

/** Gathers what a reader yields. It stops at the first segment past a limit, and refuses if anything was reported. */
export function collectSegments<Segment extends FilePosition>(
  reading: Reading,
  segments: Iterable<Segment>,
  textsOf: (segment: Segment) => string[],
  longest = reading.limits.segmentCharacters,
): Segment[] {
  const { limits } = reading;
  const collected: Segment[] = [];
  for (const segment of segments) {
    const { line, id, doc } = segment;
    if (collected.length === limits.segments) refuseTooMany(reading, line);
    if (longest < Infinity && textsOf(segment).some((text) => isLongerFolded(text, longest))) {
      const message = `The segment passes the limit of ${count(longest, "character")}. Check that each segment has a line of its own, or shorten it.`;
      reading.report("segment_too_long", message, line);
    }
    if (id) checkName(reading, id, line);
    if (doc) checkName(reading, doc, line);
    collected.push(segment);
  }
  reading.refuseIfReported();
  if (collected.length === 0)
    reading.refuse("empty_file", "The file has no segments. Check that it was saved in full.");
  return collected;
}

export function collectEntries<Each extends FileSegment>(
  reading: Reading,
  entries: Iterable<Each>,
  longest?: number,
): Each[] {
  return collectSegments(
    reading,
    entries,
    ({ text, source, references }) => [source ?? "", ...(references ?? [text])],
    longest,
  );
}

export function refuseTooMany(reading: Reading, line?: number): never {
  const message = `The file passes the limit of ${count(reading.limits.segments, "segment")}. Check that it is the right file; a larger test set must be split.`;
  return reading.refuse("too_many_segments", message, line);
}

export function checkName(reading: Reading, name: string, line?: number): void {
  const longest = reading.limits.nameCharacters;
  if (!isLongerThan(name, longest)) return;
  reading.refuse(
    "name_too_long",
    `An id or a name passes the limit of ${count(longest, "character")}. Shorten it.`,
    line,
  );
}

export function nameSegment({ id, doc }: { id?: string; doc?: string }): string {
  return `segment ${quote(id ?? "")}${doc === undefined ? "" : ` of document ${quote(doc)}`}`;
}

export function segmentKey({ id, doc }: { id?: string; doc?: string }): string {
  return JSON.stringify([doc ?? DEFAULT_DOCUMENT, id]);
}

export function reportRepeatedIds(reading: Reading, places: FilePosition[]): void {
  const lines = new Map<string, number | undefined>();
  for (const place of places) {
    if (place.id === undefined) continue;
    const key = segmentKey(place);
    if (lines.has(key)) {
      const origin = lines.get(key) === undefined ? "" : ` from line ${lines.get(key)}`;
      const message = `The id of ${nameSegment(place)} is repeated${origin}. Give each segment once, under an id of its own.`;
      reading.report("repeated_id", message, place.line);
    } else {
      lines.set(key, place.line);
    }
  }
}

/** Terms are looked for in folded text, where a ligature such as U+FDFA has become many characters. */
function isLongerFolded(text: string, limit: number): boolean {
  if (text.length * MOST_GROWTH <= limit || lengthOf(text) <= limit) return false;
  if (isLongerThan(text, limit)) return true;
  let growth = 0;
  // Take one character at a time, because normalizing a long run of marks takes quadratic time.
  for (const [character] of text.matchAll(MAY_GROW)) {
    growth += character.normalize("NFKC").length - character.length;
    if (growth > limit) return true;
  }
  return isLongerThan(text, limit - growth);
}

/** Counts code points, of which each takes one or two UTF-16 units. */
function isLongerThan(text: string, limit: number): boolean {
  return text.length > limit && (text.length > 2 * limit || [...text].length > limit);
}

/** Whether a code names another language, region or script than the one that a text in this role must be in. */
export function isOtherLanguage({ langs }: Reading, role: Role, declared = ""): boolean {
  // WMT writes "any" for a language that it leaves open, though that is also the code of Anyin.
  if (declared.toLowerCase() === "any" || !isKnownLanguage(declared)) return false;
  return !tagsFit(declared, tagOf(langs, role === "source" ? "source" : "target"));
}

export function checkLanguage(reading: Reading, role: Role, declared = "", line?: number): void {
  if (!isOtherLanguage(reading, role, declared)) return;
  const [found, expected] = languageNames(
    langsFrom(declared, tagOf(reading.langs, role === "source" ? "source" : "target")),
  );
  const message = `The file says that it is in ${found}, but the ${role} must be in ${expected}. Check the file and the language pair.`;
  reading.refuse("wrong_language", message, line);
}

/** Yields a segment for each line. Blank lines at the end are marked as `trailing`. */
export function* readLines(reading: Reading): Generator<FileSegment & Line> {
  reading.checkLineEnds();
  const { text, limits } = reading;
  const lastLineEnd = text.indexOf("\n", text.trimEnd().length);
  const bodyLength = lastLineEnd === -1 ? text.length : lastLineEnd + 1;
  let lines = 0;
  for (const entry of linesOf(text.slice(0, bodyLength))) {
    lines = entry.line;
    yield entry;
  }
  for (const blank of linesOf(text.slice(bodyLength))) {
    if (lines + blank.line > limits.segments) return;
    yield { text: "", line: lines + blank.line, trailing: true };
  }
}
