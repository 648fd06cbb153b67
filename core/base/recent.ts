/** V8 keeps a substring of this length or more as a view of its string. */
const SHORTEST_VIEW = 13;

/**
 * Remembers the values that were asked for lately, in two generations. When the young one is full, the old one is
 * dropped. So a common word is worked out once, however many rare ones pass, at less cost than an exact order of use.
 */
export class Recent<Value> {
  readonly #generationSize: number;
  #young = new Map<string, Value>();
  #old = new Map<string, Value>();

  constructor(most: number) {
    this.#generationSize = most / 2;
  }

  /** `work` gets a copy of the key to keep, since a string that was cut from a line holds the whole line in memory. */
  get(key: string, work: (key: string) => Value): Value {
    const known = this.#young.get(key);
    if (known !== undefined) return known;
    const copy = key.length < SHORTEST_VIEW ? key : structuredClone(key);
    const value = this.#old.get(key) ?? work(copy);
    if (this.#young.size >= this.#generationSize) [this.#old, this.#young] = [this.#young, new Map()];
    this.#young.set(copy, value);
    return value;
  }
}
