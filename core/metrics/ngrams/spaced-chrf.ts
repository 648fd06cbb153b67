// chrF's two views of a text, made in one pass and without a string for any word.
import { scratch } from "../scratch.ts";
import { asciiTable, GAP, type Spaced, spaced } from "./spaced.ts";

const IS_MARK = asciiTable(/[!-/:-@[-`{-~]/);
const SCRATCH = { characters: scratch(Int32Array), words: scratch(Int32Array) };

/** The arrays hold until the next ones are made. */
export interface ChrfText {
  /** Code points, without white space. */
  characters: Int32Array;
  /** One punctuation mark is split off a word: the last character, or else the first. */
  words: Spaced;
}

export function spacedChrf(text: string): ChrfText {
  const codes = spaced(text);
  const characters = SCRATCH.characters(codes.length);
  const words = SCRATCH.words(2 * codes.length);
  let count = 0;
  let length = 0;
  for (let start = 0, end = 0; start < codes.length; start = ++end) {
    while (codes[end] !== GAP) characters[count++] = codes[end++];
    if (end === start) continue;
    const cut = isMark(codes[end - 1]) ? end - 1 : isMark(codes[start]) ? start + 1 : end;
    for (let place = start; place < end; place++) {
      if (place === cut) words[length++] = GAP;
      words[length++] = codes[place];
    }
    words[length++] = GAP;
  }
  return { characters: characters.subarray(0, count), words: words.subarray(0, length) };
}

function isMark(code: number): boolean {
  return code < 0x80 && IS_MARK[code] === 1;
}
