import type { Occurrence, Span } from "../base/test-set.ts";

/** Scripts without case, such as Chinese, have no word boundary to keep. */
const WORD_CHARACTER = /[\p{LC}\p{M}\p{N}]/u;

function sharedLength(a: string, b: string, most: number, at: (length: number) => number): number {
  let length = 0;
  while (length < most && a.at(at(length)) === b.at(at(length))) length++;
  return length;
}

/**
 * Carries the tags of a reference over to its correction. A tag stays on the same words: where they were if the
 * correction lies elsewhere, and otherwise at their nearest free place. If those words are gone, so is the tag, and its
 * occurrence is looked for by its listed forms.
 */
export function moveTags(occurrences: readonly Occurrence[], before: string, after: string): Occurrence[] {
  const shorter = Math.min(before.length, after.length);
  const head = sharedLength(before, after, shorter, (length) => length);
  const tail = sharedLength(before, after, shorter - head, (length) => -1 - length);
  const isInTail = ([start]: Span): boolean => start >= before.length - tail;
  const isUntouched = (span: Span): boolean => span[1] <= head || isInTail(span);
  const taken = new Set<string>();

  function move(span: Span): Span | undefined {
    const words = before.slice(...span);
    const expected = isInTail(span) ? span[0] + after.length - before.length : span[0];
    const joins = (text: string, at: number): boolean => WORD_CHARACTER.test(text[at] ?? "");
    const fits = (start: number): boolean =>
      (joins(before, span[0] - 1) || !joins(after, start - 1)) &&
      (joins(before, span[1]) || !joins(after, start + words.length)) &&
      !taken.has(`${start} ${words.length}`);
    let nearest: number | undefined;
    for (let start = after.indexOf(words); start >= 0 && words; start = after.indexOf(words, start + 1)) {
      const isNearer = nearest === undefined || Math.abs(start - expected) < Math.abs(nearest - expected);
      if (isNearer && fits(start)) nearest = start;
    }
    if (nearest === undefined) return undefined;
    taken.add(`${nearest} ${words.length}`);
    return [nearest, nearest + words.length];
  }

  // Two occurrences may share a tag. The untouched tags go first, so that no other takes their place.
  const spans = new Map(occurrences.flatMap(({ referenceSpan: span }) => (span ? [[String(span), span]] : [])));
  const inOrder = [...spans.values()].sort((a, b) => Number(isUntouched(b)) - Number(isUntouched(a)));
  const moved = new Map(inOrder.map((span) => [String(span), move(span)]));
  return occurrences.map((occurrence) => {
    const { referenceSpan, ...untagged } = occurrence;
    const span = referenceSpan && moved.get(String(referenceSpan));
    return span ? { ...occurrence, referenceSpan: span } : untagged;
  });
}
