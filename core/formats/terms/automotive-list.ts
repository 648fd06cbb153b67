import type { Tag } from "../format.ts";
import { readLines } from "../plain-text.ts";
import type { Reading } from "../reading.ts";
import type { TermLine, TermListFormat } from "./term-format.ts";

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
