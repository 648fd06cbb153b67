/*
 * The n-grams of a segment's references, as an automaton in the manner of Aho and Corasick (1975). No n-gram is ever
 * built as a string: it is a node, found in a hash table by its prefix's node and its last symbol.
 *
 * An output is read once, and each place counts only the longest known n-gram that ends there. The shorter ones are
 * its suffixes, so they get their counts afterwards, in one pass over the nodes.
 */

// A node is an offset into one array, where these fields follow.
const PREFIX = 0;
const SYMBOL = 1;
/** The node without the first symbol. It always comes earlier. */
const SUFFIX = 2;
const LENGTH = 3;
/** How often the n-gram may be matched: its highest count in any one reference. */
const ALLOWED = 4;
/** Its count in the text at hand, and 0 between texts. */
const SEEN = 5;
/** Where the last step from here led. Outputs resemble each other, so it is the best guess for the next. */
const NEXT = 6;
const FIELDS = 7;

/** The node of the empty n-gram, which also marks a free slot. */
const EMPTY = 0;

export class NgramIndex {
  readonly #order: number;
  readonly #shift: number;
  readonly #slots: Int32Array;
  readonly #nodes: Int32Array;
  readonly #matches: Int32Array;
  #end = FIELDS;

  constructor(references: readonly Int32Array[], order: number) {
    const most = order * references.reduce((sum, { length }) => sum + length, 0);
    this.#order = order;
    this.#matches = new Int32Array(order);
    this.#shift = Math.clz32(most + (most >> 2) + 1);
    const slots = 1 << (32 - this.#shift);
    const memory = new Int32Array(slots + FIELDS * (most + 1));
    this.#slots = memory.subarray(0, slots);
    this.#nodes = memory.subarray(slots);
    for (const symbols of references) this.#add(symbols);
  }

  /**
   * For each order from 1 up, how many of the output's n-grams the references have, clipped to their counts.
   * The result holds until the next call.
   */
  matches(symbols: Int32Array): Int32Array {
    const nodes = this.#nodes;
    for (let place = 0, node = EMPTY; place < symbols.length; place++) {
      const next = nodes[node + NEXT];
      node = next !== EMPTY && nodes[next + SYMBOL] === symbols[place] ? next : this.#step(node, symbols[place]);
      nodes[node + SEEN]++;
    }
    return this.#collect();
  }

  /** The longest known n-gram that ends with the symbol, when that follows the node's n-gram. */
  #step(node: number, symbol: number): number {
    const nodes = this.#nodes;
    for (let prefix = node; ; prefix = nodes[prefix + SUFFIX]) {
      const next = this.#slots[this.#slotOf(prefix, symbol)];
      if (next === EMPTY && prefix !== EMPTY) continue;
      nodes[node + NEXT] = next;
      return next;
    }
  }

  #collect(): Int32Array {
    const nodes = this.#nodes;
    const matches = this.#matches;
    for (let order = 0; order < matches.length; order++) matches[order] = 0;
    for (let node = this.#end - FIELDS; node !== EMPTY; node -= FIELDS) {
      const seen = nodes[node + SEEN];
      // The lesser of two counts, without a branch that the processor would guess wrong half the time.
      const excess = seen - nodes[node + ALLOWED];
      matches[nodes[node + LENGTH] - 1] += seen - (excess & ~(excess >> 31));
      nodes[nodes[node + SUFFIX] + SEEN] += seen;
      nodes[node + SEEN] = 0;
    }
    nodes[EMPTY + SEEN] = 0;
    return matches;
  }

  #add(symbols: Int32Array): void {
    const nodes = this.#nodes;
    // By length, the n-grams that end just before the current place.
    const prefixes = new Int32Array(this.#order + 1);
    for (let place = 0; place < symbols.length; place++) {
      const longest = Math.min(this.#order, place + 1);
      for (let length = 1, prefix = EMPTY, suffix = EMPTY; length <= longest; length++) {
        const slot = this.#slotOf(prefix, symbols[place]);
        let node = this.#slots[slot];
        if (node === EMPTY) {
          node = this.#slots[slot] = this.#end;
          this.#end += FIELDS;
          nodes[node + PREFIX] = prefix;
          nodes[node + SYMBOL] = symbols[place];
          nodes[node + SUFFIX] = suffix;
          nodes[node + LENGTH] = length;
        }
        if (++nodes[node + SEEN] > nodes[node + ALLOWED]) nodes[node + ALLOWED]++;
        prefix = prefixes[length];
        prefixes[length] = suffix = node;
      }
    }
    for (let node = FIELDS; node < this.#end; node += FIELDS) nodes[node + SEEN] = 0;
  }

  /** The slot that holds an n-gram's node, or the free one where it would go. */
  #slotOf(prefix: number, symbol: number): number {
    const slots = this.#slots;
    let slot = Math.imul(Math.imul(prefix, 0x85ebca6b) ^ symbol, 0x9e3779b1) >>> this.#shift;
    for (; ; slot = (slot + 1) & (slots.length - 1)) {
      const node = slots[slot];
      if (node === EMPTY || (this.#nodes[node + PREFIX] === prefix && this.#nodes[node + SYMBOL] === symbol))
        return slot;
    }
  }
}

/** How many n-grams a sequence has. */
export function countNgrams(length: number, n: number): number {
  return Math.max(length - n + 1, 0);
}
