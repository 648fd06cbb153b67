/**
 * Turns a text into numbers for BLEU and chrF. Making a string of each token would cost more than counting the n-grams
 * does, so a text is read once for both metrics, and its tokens are looked up where they lie.
 */
import { once } from "../../base/once.ts";
import type { Segment } from "../../base/test-set.ts";
import { WHITE_SPACE } from "../../language/white-space.ts";

/** The first `length` cells hold a text's code points, or the ids of its tokens. */
export interface Symbols {
  cells: number[];
  length: number;
}

export function copyOf({ cells, length }: Symbols): Symbols {
  return { cells: cells.slice(0, length), length };
}

// BLEU and chrF++ both cut a text at white space, and then split ASCII punctuation marks off its words. They differ
// only in which marks.

export const [LETTER, MARK, SPACE] = [0, 1, 2];
/** No character with a higher code is a mark or white space. */
const LAST_SPACE = 0x3000;
const [APOSTROPHE, COMMA, HYPHEN, FULL_STOP] = [0x27, 0x2c, 0x2d, 0x2e];

const KINDS = new Uint8Array(LAST_SPACE + 1);
for (const mark of "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") KINDS[mark.charCodeAt(0)] = MARK;
for (const space of WHITE_SPACE) KINDS[space.charCodeAt(0)] = SPACE;

export function kindOf(code: number): number {
  return code <= LAST_SPACE ? KINDS[code] : LETTER;
}

/** Says where the token at `from` ends, in the word from `start` to `end`. */
type Rule = (characters: readonly number[], start: number, end: number, from: number) => number;

/** A line with any of these needs the plain 13a: text that it replaces, or two stops before a digit. */
export const BEYOND_RULE_13A = /&[qalg]|<skipped>|-\n|[.,][.,]\d/;

/** On all other lines, the ten rewrites of 13a come to judging each mark by its two neighbours. */
const RULE_13A: Rule = (characters, start, end, from) => {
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

/** chrF++ splits one mark off a word: its last character, or else its first. */
const RULE_CHRF: Rule = (characters, start, end, from) => {
  const second = start + 1;
  if (from > start || second === end) return end;
  if (kindOf(characters[end - 1]) === MARK) return end - 1;
  return kindOf(characters[start]) === MARK ? second : end;
};

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** The id of every token that is not known. */
const UNKNOWN = 0;

interface Token {
  id: number;
  characters: number[];
  /** The next token in the same slot of the hash table. */
  other: Token | undefined;
}

export interface Text {
  /** The code points, without white space. */
  characters: Symbols;
  /** The ids of the tokens, by each rule. */
  by13a: Symbols;
  byChrf: Symbols;
}

const TEXT: Text = {
  characters: { cells: [], length: 0 },
  by13a: { cells: [], length: 0 },
  byChrf: { cells: [], length: 0 },
};
const CUTS = [
  { rule: RULE_13A, tokens: TEXT.by13a },
  { rule: RULE_CHRF, tokens: TEXT.byChrf },
];
/** Counts the texts that were put into `TEXT`. A vocabulary can so tell whether its last is still there. */
let readings = 0;

/** Numbers the tokens of a segment's references from 1 up. */
export class Vocabulary {
  size = 0;
  readonly #shift: number;
  readonly #slots: (Token | undefined)[];
  #last = "";
  #reading = -1;

  /** `room` is about the total length of the texts that it will learn. */
  constructor(room: number) {
    this.#shift = Math.clz32((room >> 2) + 1);
    this.#slots = new Array(1 << (32 - this.#shift));
  }

  /** The result holds until any vocabulary reads another text. */
  read(text: string, learns = false): Text {
    if (learns || this.#reading !== readings || text !== this.#last) this.#scan(text, text.length, learns, true);
    this.#last = text;
    this.#reading = readings;
    return TEXT;
  }

  /** Gives the ids of the words between white space. They too hold until the next text is read. */
  readWords(text: string, learns = false): Symbols {
    this.#scan(text, text.length, learns, false);
    return TEXT.by13a;
  }

  /** This reads no property of `text`, not even its length. If it did, V8 would compile it again for each kind of string. */
  #scan(text: string, length: number, learns: boolean, cutsMarks: boolean): void {
    readings++;
    const { by13a, byChrf } = TEXT;
    const characters = TEXT.characters.cells;
    let count = 0;
    by13a.length = byChrf.length = 0;
    for (let offset = 0; offset < length; offset++) {
      const start = count;
      let hash = 0;
      let kinds = LETTER;
      for (; offset < length; offset++) {
        const code = String.prototype.codePointAt.call(text, offset) ?? 0;
        const kind = kindOf(code);
        if (kind === SPACE) break;
        kinds |= kind;
        characters[count++] = code;
        hash = mix(hash, code);
        offset += code > 0xffff ? 1 : 0;
      }
      if (kinds === MARK && cutsMarks) {
        this.#cut(start, count, learns);
      } else if (count > start) {
        by13a.cells[by13a.length++] = byChrf.cells[byChrf.length++] = this.#idOf(start, count, hash, learns);
      }
    }
    TEXT.characters.length = count;
  }

  #cut(start: number, end: number, learns: boolean): void {
    const characters = TEXT.characters.cells;
    for (let index = 0; index < CUTS.length; index++) {
      const { rule, tokens } = CUTS[index];
      for (let from = start, to = start; from < end; from = to) {
        to = rule(characters, start, end, from);
        let hash = 0;
        for (let place = from; place < to; place++) hash = mix(hash, characters[place]);
        tokens.cells[tokens.length++] = this.#idOf(from, to, hash, learns);
      }
    }
  }

  #idOf(start: number, end: number, hash: number, learns: boolean): number {
    const characters = TEXT.characters.cells;
    const slot = Math.imul(hash, 0x9e3779b1) >>> this.#shift;
    for (let token = this.#slots[slot]; token !== undefined; token = token.other) {
      const known = token.characters;
      if (known.length !== end - start) continue;
      let place = 0;
      while (place < known.length && known[place] === characters[start + place]) place++;
      if (place === known.length) return token.id;
    }
    if (!learns) return UNKNOWN;
    this.#slots[slot] = { id: ++this.size, characters: characters.slice(start, end), other: this.#slots[slot] };
    return this.size;
  }
}

function mix(hash: number, code: number): number {
  return (hash << 5) ^ (hash >> 27) ^ code;
}

/** BLEU and chrF share a segment's vocabulary, so that an output is read once for both. */
export const vocabularyOf = once(
  ({ segment }: { segment: Segment }): Vocabulary =>
    new Vocabulary(segment.references.reduce((sum, { length }) => sum + length, 0)),
);
