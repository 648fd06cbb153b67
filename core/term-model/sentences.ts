/** A translation model reads a sentence at a time. This file says which pairs it learns from, and what it is given. */
import type { Span } from "../base/test-set.ts";
import type { Reading } from "../formats/files/reading.ts";
import { readTextFile } from "../formats/parallel-files.ts";
import { plainText } from "../formats/texts/plain-text.ts";
import { formatOf } from "../formats/texts/registry.ts";
import {
  type Constraint,
  DEFAULT_TAGS,
  hasTermTags,
  type Tags,
  withoutTermTags,
  withTags,
} from "../formats/texts/tagged-text.ts";
import { unspacedScriptOf } from "../language/codes.ts";

/** A longer text is no sentence. It is not trained on, since a batch's memory grows with the square of its length. */
export const LONGEST_TRAINED = 1000;
/** A longer segment is translated in pieces. That keeps even Chinese, with its terms, within OPUS-MT's 512 tokens. */
const LONGEST_WHOLE_BYTES = 600;

/** Two texts with the same key differ at most in case, spaces, punctuation and XML's escapes, as a tokenised copy does. */
export function sentenceKey(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/&#?\w+;|[^\p{L}\p{M}\p{N}]/gu, "");
}

export interface TaggedSegment {
  text: string;
  constraints: Constraint[];
}

/**
 * Reads what `termboard source --format tagged` writes, with the default tags or a model's `own`, or else plain text.
 * There is a segment for each line.
 */
export function readTaggedSource(reading: Reading, own?: Tags | null): TaggedSegment[] {
  const format = formatOf(reading);
  if (format !== plainText) {
    const message = `This is ${format.title}. Give the source as \`termboard source --format tagged\` writes it, or as plain text.`;
    reading.refuse("misplaced_file", message);
  }
  const used = [DEFAULT_TAGS, own].find((tags) => tags && hasTermTags(reading, tags));
  return readTextFile(reading, "source").entries.map((entry) => {
    const { text, tags = [] } = used ? withoutTermTags(reading, entry, used) : entry;
    return { text, constraints: tags.flatMap(({ span, targets }) => (span ? { span, target: targets[0] } : [])) };
  });
}

const encoder = new TextEncoder();

/** Gives the texts to translate for a segment, which are none for a blank one. No term is cut in two. */
export function piecesToTranslate({ text, constraints }: TaggedSegment, code: string, tags: Tags | null): string[] {
  function written([start, end]: Span): string {
    if (!tags) return text.slice(start, end);
    const inside = constraints.filter(({ span }) => span[0] >= start && span[1] <= end);
    const moved = inside.map(({ span, target }): Constraint => ({ span: [span[0] - start, span[1] - start], target }));
    return withTags(text.slice(start, end), moved, tags);
  }
  const fits = (span: Span): boolean => encoder.encode(written(span)).length <= LONGEST_WHOLE_BYTES;

  function cuts([start, end]: Span, granularity: "sentence" | "word"): number[] {
    const segments = new Intl.Segmenter(code, { granularity }).segment(text.slice(start, end));
    const places = Array.from(segments, ({ index }) => start + index).slice(1);
    return places.filter((place) => !constraints.some(({ span }) => span[0] < place && place < span[1]));
  }

  /** A sentence that is still too long is halved between two words. */
  function halved(span: Span): Span[] {
    const places = fits(span) ? [] : cuts(span, "word");
    if (places.length === 0) return [span];
    const middle = places[places.length >> 1];
    return [...halved([span[0], middle]), ...halved([middle, span[1]])];
  }

  const whole: Span = [0, text.length];
  const ends = [...(fits(whole) ? [] : cuts(whole, "sentence")), text.length];
  const pieces = ends.flatMap((end, index) => halved([ends[index - 1] ?? 0, end]));
  return pieces.map((span) => written(span).trim()).filter(Boolean);
}

/** Makes one line of a segment's translated pieces. A tag that the model copied is dropped, unless the source has it as text. */
export function joinTranslations(pieces: string[], { text }: TaggedSegment, code: string, tags: Tags | null): string {
  const copied = tags?.filter((tag) => !text.includes(tag)) ?? [];
  const joined = pieces.join(unspacedScriptOf(code) ? "" : " ");
  return copied
    .reduce((line, tag) => line.replaceAll(tag, ""), joined)
    .replace(/[ \p{Cc}\p{Zl}\p{Zp}]+/gu, " ")
    .trim();
}
