/** Term lists, which give the terms of each segment on a line of their own. */

import * as z from "zod";
import { countWhile } from "../../base/binary-search.ts";
import { allSegments, type Occurrence, type Source, type Span, tagOf } from "../../base/test-set.ts";
import { listSome, quote } from "../../base/wording.ts";
import { mostlyBeginsWith } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import { align, UNSEEN } from "../segments/alignment.ts";
import { collectSegments, readLines } from "../segments/checks.ts";
import type { Tag } from "../segments/format.ts";
import { readEntry, type TermLine, type TermListFormat } from "./entries.ts";
import { tidy } from "./notation.ts";
import { Remarks } from "./remarks.ts";

const LIST_START = /^\[\s*(?:\{|\]$)/;
const pairs = z.array(z.unknown());

/** The term lists of WMT23: a line for each segment, as in `[{"en": "valve", "fr": "vanne"}]`. */
export const wmt23List: TermListFormat = {
  recognises: ({ text }) => mostlyBeginsWith(text, LIST_START),
  *readList(reading): Generator<TermLine> {
    const choices = [reading.languages.source, reading.languages.target];
    let firstLacking: { keys: string[]; line: number } | undefined;
    let hasLanguages = false;
    const remarks = new Remarks();
    for (const entry of readLines(reading)) {
      reading.checkRecordLength(entry.text.length, entry.line);
      const tags = parsePairs(reading, entry).flatMap((item) => {
        const pair: Record<string, unknown> = typeof item === "object" ? { ...item } : {};
        const keys = Object.keys(pair);
        const pairKeys = choices.map((choice) => choice.pick(keys, (key) => key, { line: entry.line }).at(0));
        if (pairKeys.includes(undefined)) firstLacking ??= { keys, line: entry.line };
        else hasLanguages = true;
        for (const key of keys)
          if (!pairKeys.includes(key) && !pairKeys.includes(undefined)) remarks.add("fields_ignored", key);
        const [source, target] = pairKeys.map((key) => key && pair[key]);
        return readEntry(reading, source, target, entry.line);
      });
      yield { ...entry, tags };
    }
    remarks.warn(reading);
    if (hasLanguages || !firstLacking) return;
    const [source, target] = [tagOf(reading.langs, "source"), tagOf(reading.langs, "target")];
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

const TERM = /<b>([^<]*)<t>([^<]*)<\\t>/g;
/** A lone `<b>` may be markup of the source itself. */
const LOOSE_TAG = /<\\?t>/;

/** The Automotive Test Suite's lists: the source, a segment a line, with `<b> valve <t> vanne <\t>` for a term. */
export const automotiveList: TermListFormat = {
  recognises: ({ text }) => text.includes("<b>") && text.includes("<t>"),
  *readList(reading): Generator<TermLine> {
    for (const entry of readLines(reading)) {
      reading.checkRecordLength(entry.text.length, entry.line);
      yield { ...entry, ...untag(reading, entry) };
    }
  },
};

function untag(reading: Reading, { text, line }: { text: string; line: number }): { source?: string; tags: Tag[] } {
  const tags: Tag[] = [];
  let removed = 0;
  const source = text.replace(TERM, (whole: string, term: string, target: string, offset: number) => {
    tags.push({ source: term, targets: [target], span: [offset - removed, offset - removed + term.length] });
    removed += whole.length - term.length;
    return term;
  });
  if (!LOOSE_TAG.test(source)) return { source, tags };
  reading.flawed.add("openTags", [source.match(/<b>([^<]*)/)?.[1], source], line);
  // What is left of the tags spoils this line's source, so it is neither checked nor used for spans.
  return { tags };
}

/** The occurrences that a per-segment list gives to each segment of a test set, scored or not. */
export function collectList(reading: Reading, lines: Iterable<TermLine>, testSet: Source): Occurrence[][] {
  const segments = allSegments(testSet);
  const collected = collectSegments(reading, withTermsChecked(reading, lines), ({ source }) => [source ?? ""]);
  return align(reading, collected, { name: "the test set", segments }).map(({ source, tags = [] }, index) => {
    const moved = source && segments[index].source ? spanMover(source, segments[index].source) : undefined;
    return tags.map(({ source, targets, span }) => ({
      source,
      targets,
      ...(span && moved && { sourceSpan: moved(span) }),
    }));
  });
}

function* withTermsChecked(reading: Reading, lines: Iterable<TermLine>): Generator<TermLine> {
  for (const entry of lines) {
    reading.tally("termForms", entry.tags.length, entry.line);
    const tags = entry.tags.flatMap((tag) => {
      const tidied = { ...tag, source: tidy(tag.source), targets: tag.targets.map(tidy) };
      if (tidied.source && !tidied.targets.includes("")) return tidied;
      reading.flawed.add("incomplete", [tag.source, ...tag.targets], entry.line);
      return [];
    });
    yield { ...entry, tags };
  }
}

/** Carries spans over between two texts that differ only in white space. */
function spanMover(from: string, to: string): (span: Span) => Span {
  const visible = (text: string): number[] =>
    Array.from(text.replace(UNSEEN, (run) => " ".repeat(run.length)).matchAll(/[^ ]/g), ({ index }) => index);
  const [ours, theirs] = [visible(from), visible(to)];
  const before = (offset: number): number => countWhile(ours, (index) => index < offset);
  return ([start, end]) => [theirs[before(start)], theirs[before(end) - 1] + 1];
}
