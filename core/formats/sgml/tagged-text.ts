import type { HandoutTerm } from "../../base/test-set.ts";
import type { Tag } from "../format.ts";

/**
 * Builds a segment from the pieces between its term tags. Tags are often padded, as in `a <term> b </term> c`.
 * White space that only doubles the white space across a tag is dropped, so that gives `a b c`.
 */
export class TaggedText {
  readonly #pieces: string[] = [];
  readonly #tags: Tag[] = [];
  readonly #open: { tag: Tag; start?: number }[] = [];
  #length = 0;
  /** White space that is held back until text follows it. */
  #gap = "";

  get hasOpenTag(): boolean {
    return this.#open.length > 0;
  }

  append(piece: string): void {
    const text = piece.trim();
    const leading = piece.slice(0, piece.length - piece.trimStart().length);
    this.#gap ||= leading;
    if (!text) return;
    const gap = this.#length === 0 ? "" : this.#gap;
    // The tags that still lack a start are the innermost ones.
    for (let index = this.#open.length - 1; index >= 0 && this.#open[index].start === undefined; index--) {
      this.#open[index].start = this.#length + gap.length;
    }
    this.#pieces.push(gap + text);
    this.#length += gap.length + text.length;
    this.#gap = piece.slice(leading.length + text.length);
  }

  openTag({ source, targets }: HandoutTerm): void {
    const tag = { source, targets, span: undefined };
    this.#tags.push(tag);
    this.#open.push({ tag });
  }

  closeTag(): void {
    const open = this.#open.pop();
    if (open?.start !== undefined) open.tag.span = [open.start, this.#length];
  }

  finish(): { text: string; tags: Tag[] } {
    // A string that was cut from the file would keep all of it in memory, markup included.
    return structuredClone({ text: this.#pieces.join(""), tags: this.#tags });
  }
}
