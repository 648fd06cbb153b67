import { detach } from "./detach.ts";
import type { Span } from "./test-set.ts";

/** Spans that end later than this are seldom equal, and are not pooled. */
const SHARED_LENGTH = 1024;

/** Saves memory by giving one object for all equal values. 100,000 occurrences have only a few thousand spans. */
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

  text(text: string): string {
    let first = this.#texts.get(text);
    if (first === undefined) {
      first = detach(text);
      this.#texts.set(first, first);
    }
    return first;
  }
}
