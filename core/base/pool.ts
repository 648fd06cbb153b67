import type { Span } from "./test-set.ts";

/** Further into a text, few spans are equal. */
const SHARED_LENGTH = 1024;

/** Gives the first of equal values for all of them. Hundreds of thousands of occurrences have a few thousand spans. */
export class Pool {
  readonly #spans = new Map<number, Span>();
  readonly #texts = new Map<string, string>();

  span(span: Span): Span {
    if (span[1] >= SHARED_LENGTH) return span;
    const key = span[0] * SHARED_LENGTH + span[1];
    const first = this.#spans.get(key);
    if (!first) this.#spans.set(key, span);
    return first ?? span;
  }

  /** The first is a copy, since a string that was cut from a line would keep all of that. */
  text(text: string): string {
    let first = this.#texts.get(text);
    if (first === undefined) {
      first = structuredClone(text);
      this.#texts.set(first, first);
    }
    return first;
  }
}
