/*
 * The n-grams of a segment's references, as a suffix tree that is cut off at the highest order. No n-gram is ever built
 * as a string, and only those that the references repeat get a node. Any other is known by the one place where it ends.
 *
 * An output is read once, alongside the references for as long as it agrees with them. Each symbol notes only the
 * longest known n-gram that it ends. The shorter ones are its suffixes, so they are counted afterwards.
 */
import type { Symbols } from "./vocabulary.ts";

/** The symbol before and after each reference. */
const BORDER = -1;
/** The hash table is split into pages, because V8 would collect a longer array, and all that it holds, only late. */
const PAGE_BITS = 13;
const PAGE = 1 << PAGE_BITS;

/** The empty n-gram, or one that stands more than once in the references. */
class Repeat {
  readonly id: number;
  /** This n-gram without its first symbol. */
  readonly suffix: Repeat;
  readonly length: number;
  /** How often it may be matched: its highest count in any one reference. */
  allowed = 0;
  /** Its count in the text at hand, and 0 between texts. */
  seen = 0;

  constructor(id: number, suffix?: Repeat) {
    this.id = id;
    this.suffix = suffix ?? this;
    this.length = suffix ? suffix.length + 1 : 0;
  }
}

/** A symbol of a reference. */
class Place {
  readonly symbol: number;
  next: Place = this;
  /** The longest repeat that ends here. */
  repeat: Repeat;
  /** The longest n-gram ending here that the output at hand has, if that is longer than the repeat. */
  best = 0;

  constructor(symbol: number, empty: Repeat) {
    this.symbol = symbol;
    this.repeat = empty;
  }
}

/** The first place at which a symbol follows a repeat. */
class Edge {
  readonly from: Repeat;
  readonly to: Place;
  /** The next edge in the same slot of the hash table. */
  readonly other: Edge | undefined;

  constructor(from: Repeat, to: Place, other: Edge | undefined) {
    this.from = from;
    this.to = to;
    this.other = other;
  }
}

export class NgramIndex {
  readonly #order: number;
  readonly #empty = new Repeat(0);
  /** The repeats, from short to long. */
  readonly #repeats = [this.#empty];
  readonly #start = new Place(BORDER, this.#empty);
  /** The slots of a hash table. */
  readonly #pages: (Edge | undefined)[][] = [];
  readonly #mask: number;
  /** The number of matches by their length, which is at most six. */
  readonly #matches = [0, 0, 0, 0, 0, 0, 0];

  constructor(references: readonly Symbols[], order: number) {
    this.#order = order;
    let last = this.#start;
    let places = 1;
    for (const { cells, length } of references) {
      for (let index = 0; index < length; index++) last = last.next = new Place(cells[index], this.#empty);
      last = last.next = new Place(BORDER, this.#empty);
      places += length;
    }
    last.next = this.#start;
    const slots = 2 << (32 - Math.clz32(places));
    this.#mask = slots - 1;
    for (let slot = 0; slot < slots; slot += PAGE) this.#pages.push(new Array(Math.min(slots, PAGE)));
    for (let length = 1; length <= order; length++) this.#findRepeats(length);
    this.#countRepeats();
  }

  /**
   * At each order from 1 up, how many of the output's n-grams the references have, clipped to their counts.
   * The result holds until the next call.
   */
  matches({ cells, length: count }: Symbols): readonly number[] {
    const order = this.#order;
    const start = this.#start;
    for (let index = 0, place = start, repeat = this.#empty, length = 0; index < count; index++) {
      const symbol = cells[index];
      place = place.next;
      if (place.symbol === symbol) {
        if (length < order) length++;
      } else {
        // An n-gram that is not repeated goes on in one way only, so the search starts from the longest that is.
        for (; ; repeat = repeat.suffix) {
          place = this.#follow(repeat, symbol);
          if (place !== start || repeat.length === 0) break;
        }
        length = place === start ? 0 : repeat.length + 1;
      }
      repeat = place.repeat;
      while (repeat.length > length) repeat = repeat.suffix;
      repeat.seen++;
      if (length > place.best) place.best = length;
    }

    // The counting stays in this method. In one of its own it would be compiled twice, which takes as long as running it.
    const matches = this.#matches;
    const repeats = this.#repeats;
    for (let length = 0; length < matches.length; length++) matches[length] = 0;
    // A place gives one match of each length above its repeat's, up to its best. These are the steps of that count.
    for (let place = start.next; place !== start; place = place.next) {
      matches[place.best]++;
      place.best = place.repeat.length;
      matches[place.best]--;
    }
    for (let length = order; length > 1; length--) matches[length - 1] += matches[length];
    for (let index = repeats.length - 1; index >= 0; index--) {
      const repeat = repeats[index];
      // The lesser of two counts, without a branch that the processor would guess wrong half the time.
      const excess = repeat.seen - repeat.allowed;
      matches[repeat.length] += repeat.allowed + (excess & (excess >> 31));
      repeat.suffix.seen += repeat.seen;
      repeat.seen = 0;
    }
    return matches;
  }

  /** An n-gram can be repeated only if the one that lacks its last symbol is. */
  #findRepeats(length: number): void {
    const start = this.#start;
    for (let place = start.next, suffix = this.#empty; place !== start; place = place.next) {
      const prefix = suffix;
      suffix = place.repeat;
      if (prefix.length !== length - 1 || place.symbol === BORDER) continue;
      const first = this.#follow(prefix, place.symbol);
      if (first === start) {
        const slot = this.#slotOf(prefix, place.symbol);
        const page = this.#pages[slot >> PAGE_BITS];
        page[slot & (PAGE - 1)] = new Edge(prefix, place, page[slot & (PAGE - 1)]);
        continue;
      }
      if (first.repeat === suffix) {
        first.repeat = new Repeat(this.#repeats.length, suffix);
        this.#repeats.push(first.repeat);
      }
      place.repeat = first.repeat;
    }
  }

  #countRepeats(): void {
    const repeats = this.#repeats;
    for (let place = this.#start.next; place !== this.#start; place = place.next) {
      place.repeat.seen++;
      place.best = place.repeat.length;
      if (place.symbol !== BORDER) continue;
      for (let index = repeats.length - 1; index >= 0; index--) {
        const repeat = repeats[index];
        repeat.allowed = Math.max(repeat.allowed, repeat.seen);
        repeat.suffix.seen += repeat.seen;
        repeat.seen = 0;
      }
    }
  }

  /** Gives the start if the references never have the symbol after the repeat. */
  #follow(repeat: Repeat, symbol: number): Place {
    const slot = this.#slotOf(repeat, symbol);
    for (let edge = this.#pages[slot >> PAGE_BITS][slot & (PAGE - 1)]; edge !== undefined; edge = edge.other) {
      if (edge.from === repeat && edge.to.symbol === symbol) return edge.to;
    }
    return this.#start;
  }

  #slotOf({ id }: Repeat, symbol: number): number {
    return (id * 61 + symbol) & this.#mask;
  }
}

/** How many n-grams a sequence has. */
export function countNgrams(length: number, n: number): number {
  return Math.max(length - n + 1, 0);
}
