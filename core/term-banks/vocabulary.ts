/** Numbers keys from 0, in the order in which they first come. */
export class Vocabulary {
  readonly #ids = new Map<string, number>();

  get size(): number {
    return this.#ids.size;
  }

  add(key: string): number {
    return this.#ids.get(key) ?? this.#ids.set(key, this.#ids.size).size - 1;
  }

  /** -1 for a key that was never added. */
  find(key: string): number {
    return this.#ids.get(key) ?? -1;
  }
}
