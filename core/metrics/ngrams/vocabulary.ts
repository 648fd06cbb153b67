import { scratch } from "../scratch.ts";
import { GAP, type Spaced } from "./spaced.ts";

/** The id of every word that is not known, and the mark of a free slot. */
const UNKNOWN = 0;

const idsOf = scratch(Int32Array);

/**
 * Numbers words without making strings of them. The known words lie end to end in one array, a word's id is its
 * place there, and a hash table leads to it.
 */
export class Vocabulary {
  readonly #shift: number;
  readonly #slots: Int32Array;
  readonly #known: Int32Array;
  #end = UNKNOWN + 1;

  /** `size` is the total length of the texts that it will learn. */
  constructor(size: number) {
    this.#shift = Math.clz32(size + 1);
    const slots = 1 << (32 - this.#shift);
    const memory = new Int32Array(slots + this.#end + size);
    this.#slots = memory.subarray(0, slots);
    this.#known = memory.subarray(slots);
  }

  /** The ids of the words. They hold until the next are made. */
  number(text: Spaced, learns = false): Int32Array {
    const slots = this.#slots;
    const known = this.#known;
    const ids = idsOf(text.length);
    let count = 0;
    for (let start = 0, end = 0; start < text.length; start = ++end) {
      let hash = 0;
      while (text[end] !== GAP) hash = Math.imul(hash ^ text[end++], 0x9e3779b1);
      if (end === start) continue;
      let slot = hash >>> this.#shift;
      for (; slots[slot] !== UNKNOWN; slot = (slot + 1) & (slots.length - 1)) {
        // The gap is compared too, which tells a word from a longer one.
        let place = start;
        for (let other = slots[slot]; place <= end && text[place] === known[other]; other++) place++;
        if (place > end) break;
      }
      if (learns && slots[slot] === UNKNOWN) {
        slots[slot] = this.#end;
        for (let place = start; place <= end; place++) known[this.#end++] = text[place];
      }
      ids[count++] = slots[slot];
    }
    return ids.subarray(0, count);
  }
}
