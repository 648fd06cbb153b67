/**
 * A page calls the API several times, and each call starts by finding its caller, its task and its test set. While a page
 * only reads, its calls share what they found. That spares D1 those queries, and the page sees one state of the task.
 */
import type { Env } from "./bindings.ts";

export class PageLookUps<Value> {
  readonly #byPage = new WeakMap<Request, Map<string, Promise<Value>>>();

  /** A call that comes from no such page always looks for itself. The value is shared, so nobody may change it. */
  find({ readingPage }: Env, key: string, lookUp: () => Promise<Value>): Promise<Value> {
    if (!readingPage) return lookUp();
    const found = this.#byPage.get(readingPage) ?? new Map<string, Promise<Value>>();
    const value = found.get(key) ?? lookUp();
    this.#byPage.set(readingPage, found.set(key, value));
    return value;
  }
}
