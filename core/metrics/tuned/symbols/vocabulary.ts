// Making a string of each token costs more than counting n-grams does. So a text is gone through once for BLEU and chrF
// together, and its tokens are looked up where they lie.
import { kindOf, LETTER, MARK, RULE_13A, RULE_CHRF, SPACE } from "./marks.ts";
import type { Symbols } from "./symbols.ts";

/** The id of every token that is not known. */
const UNKNOWN = 0;

interface Token {
  id: number;
  characters: number[];
  /** Another in the same slot of the hash table. */
  other: Token | undefined;
}

export interface Text {
  /** Without white space. */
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
    if (learns || this.#reading !== readings || text !== this.#last) this.#scan(text, learns, true);
    this.#last = text;
    this.#reading = readings;
    return TEXT;
  }

  /** The ids of what lies between white space. They too hold until the next text is read. */
  readWords(text: string, learns = false): Symbols {
    this.#scan(text, learns, false);
    return TEXT.by13a;
  }

  #scan(text: string, learns: boolean, cutsMarks: boolean): void {
    readings++;
    const { by13a, byChrf } = TEXT;
    const characters = TEXT.characters.cells;
    let count = 0;
    by13a.length = byChrf.length = 0;
    for (let offset = 0; offset < text.length; offset++) {
      const start = count;
      let hash = 0;
      let kinds = LETTER;
      for (; offset < text.length; offset++) {
        const code = text.codePointAt(offset) ?? 0;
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
