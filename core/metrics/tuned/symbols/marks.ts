// BLEU and chrF++ both cut a text at white space, and then split ASCII punctuation marks off its words. They differ
// only in which marks.
import { WHITE_SPACE } from "../../../language/tokenizers/white-space.ts";

export const [LETTER, MARK, SPACE] = [0, 1, 2];
/** No later character is a mark or white space. */
const LAST_SPACE = 0x3000;
const [APOSTROPHE, COMMA, HYPHEN, FULL_STOP] = [0x27, 0x2c, 0x2d, 0x2e];

const KINDS = new Uint8Array(LAST_SPACE + 1);
for (const mark of "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") KINDS[mark.charCodeAt(0)] = MARK;
for (const space of WHITE_SPACE) KINDS[space.charCodeAt(0)] = SPACE;

export function kindOf(code: number): number {
  return code <= LAST_SPACE ? KINDS[code] : LETTER;
}

/** Where the token at `from` ends, in the word from `start` to `end`. */
export type Rule = (characters: readonly number[], start: number, end: number, from: number) => number;

/** What 13a replaces, and two stops before a digit, where the matches of one of its rules overlap. */
export const BEYOND_RULE_13A = /&[qalg]|<skipped>|-\n|[.,][.,]\d/;

/** 13a rewrites a line ten times. On all other lines that comes to judging each mark by its two neighbours. */
export const RULE_13A: Rule = (characters, start, end, from) => {
  for (let place = from; place < end; place++) {
    const code = characters[place];
    if (kindOf(code) !== MARK || code === APOSTROPHE) continue;
    const followsDigit = place > start && isDigit(characters[place - 1]);
    const precedesDigit = place + 1 < end && isDigit(characters[place + 1]);
    const staysInWord =
      code === HYPHEN ? !followsDigit : (code === COMMA || code === FULL_STOP) && followsDigit && precedesDigit;
    if (!staysInWord) return Math.max(place, from + 1);
  }
  return end;
};

/** One mark is split off a word: its last character, or else its first. */
export const RULE_CHRF: Rule = (characters, start, end, from) => {
  const second = start + 1;
  if (from > start || second === end) return end;
  if (kindOf(characters[end - 1]) === MARK) return end - 1;
  return kindOf(characters[start]) === MARK ? second : end;
};

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}
