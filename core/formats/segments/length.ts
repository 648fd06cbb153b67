/** Measures texts so that a translation is about as long as its source in any script, and limits an output by that. */
import { count, listSome } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import type { FileSegment } from "./format.ts";

const MAY_WEIGH_MORE = /[¼-¾\u0100-\u03ff\u0500-\uffff]/;
const HAN = /[\u3400-\u9fff]/g;
/** Ethiopic, kana and Hangul have a character for each syllable. */
const SYLLABLE = /[\u1200-\u137f\u3040-\u30ff\uac00-\ud7a3]/g;

/** The weight of each UTF-16 unit that has been seen. */
const weights = new Uint8Array(0x10000);

function weigh(unit: number): number {
  const folded = String.fromCharCode(unit).normalize("NFKC");
  weights[unit] = folded.replace(HAN, "123").replace(SYLLABLE, "12").length;
  return weights[unit];
}

/** Counts characters after folding, where U+FDFA has become 18. A Han character counts as 3, and a syllable as 2. */
export function lengthOf(text: string): number {
  if (!MAY_WEIGH_MORE.test(text)) return text.length;
  let length = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    length += weights[unit] || weigh(unit);
  }
  return length;
}

/** The lengths of an output's translations, and of their sources. */
export interface Lengths {
  translations: number[];
  sources: number[];
}

/** An output may be this many times as long as its source. */
export const MOST_TIMES = 4;
/** A tiny test set says little about how long its translation should be. */
const SLACK = 1000;
/** A real system may loop on a few segments, so this many characters of the longest are not counted. */
const LOOPS = { characters: 50_000, segments: 5, share: 0.02 };

/** Refuses an output that is many times as long as its source. Where there are no limits, it only warns. */
export function checkLength(reading: Reading, entries: FileSegment[], { translations, sources }: Lengths): void {
  const [length, sourceLength] = [sum(translations), sum(sources)];
  const limit = sourceLength > 0 ? MOST_TIMES * sourceLength + SLACK : reading.limits.fileBytes;
  if (length <= limit) return;

  const excessAt = (index: number): number => translations[index] - MOST_TIMES * sources[index];
  const longest = [...entries.keys()].filter((index) => excessAt(index) > 0).sort((a, b) => excessAt(b) - excessAt(a));
  const loops = longest.slice(0, Math.min(Math.max(LOOPS.segments, LOOPS.share * entries.length), entries.length / 2));
  // The allowance for loops goes by the written length, so that ligatures, which folding makes longer, cannot stretch
  // it.
  const spared = Math.min(sum(loops.map((index) => entries[index].text.length)), LOOPS.characters);
  if (length - spared <= limit) return;

  const finding =
    sourceLength > 0
      ? `The output is ${(length / sourceLength).toFixed(1)} times as long as its source, and a server takes ${MOST_TIMES} times at most.`
      : `The output passes the limit of ${count(limit, "character")}.`;
  const numbers = listSome(longest.map((index) => index + 1));
  const message = `${finding} It runs long in ${count(longest.length, "segment")} (${numbers}). Send the translations alone, with no reasoning, padding or endless repetition. A ligature counts as the characters that it stands for.`;
  if (reading.limits.refusesLongOutputs) reading.refuse("output_too_long", message);
  reading.warn("output_too_long", message);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
