import { detach } from "./detach.ts";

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

  /** `work` gets a copy of the key, which it may keep. */
  get(key: string, work: (key: string) => Value): Value {
    const known = this.#young.get(key);
    if (known !== undefined) return known;
    const copy = detach(key);
    const value = this.#old.get(key) ?? work(copy);
    if (this.#young.size >= this.#generationSize) [this.#old, this.#young] = [this.#young, new Map()];
    this.#young.set(copy, value);
    return value;
  }
}
