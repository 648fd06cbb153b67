/**
 * Everything that an isolate keeps between requests shares one budget, and whatever was used least recently goes first.
 * Keep values and never promises: the runtime cancels a request that awaits a promise of another request.
 */
import { LRUCache } from "lru-cache";

/** This holds two dictionaries, or the resamples of a board of 100 systems. docs/performance.md has the measurements. */
export const CACHE_BYTES = 24 * 2 ** 20;
/** An entry's bookkeeping takes about this much, beside its key. */
const BYTES_PER_ENTRY = 300;

/** Each entry here is the function that removes a value from its own cache. */
const budget = new LRUCache<string, () => void>({ maxSize: CACHE_BYTES, dispose: (forget) => forget() });
let caches = 0;

/** Makes room for work that needs most of an isolate's memory. */
export function emptyCaches(): void {
  budget.clear();
}

/**
 * No isolate hears of another's writes, so a key must stand for one value for good, as a folder in R2 does, or else the
 * value must be checked on each use. A value is shared between requests, so nobody may change it.
 */
export class Cache<Value> {
  readonly #id = caches++;
  readonly #values = new Map<string, Value>();
  readonly #bytesOf: (value: Value) => number;

  /** `bytesOf` estimates the memory that a value takes. */
  constructor(bytesOf: (value: Value) => number) {
    this.#bytesOf = bytesOf;
  }

  get(key: string): Value | undefined {
    return budget.get(`${this.#id} ${key}`) && this.#values.get(key);
  }

  /** A value that is larger than the whole budget is not kept. */
  set(key: string, value: Value): void {
    const size = BYTES_PER_ENTRY + 2 * key.length + Math.ceil(this.#bytesOf(value));
    budget.set(`${this.#id} ${key}`, () => this.#values.delete(key), { size });
    if (size <= CACHE_BYTES) this.#values.set(key, value);
  }

  /** Makes room at once, where a value is known to be of no more use. */
  delete(key: string): void {
    budget.delete(`${this.#id} ${key}`);
  }

  async getOrLoad(key: string, load: () => Promise<Value>): Promise<Value> {
    const kept = this.get(key);
    if (kept !== undefined) return kept;
    const value = await load();
    this.set(key, value);
    return value;
  }
}
