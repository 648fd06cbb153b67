import { Refusal } from "../../base/refusal.ts";
import { count } from "../../base/wording.ts";
import type { Tags } from "../../formats/texts/tagged-text.ts";

/** One visible character, since a segmenter may cut a longer symbol up. ▁ is SentencePiece's space. */
const USABLE = /^[[\p{L}\p{N}\p{P}\p{S}]--[▁\uFFFD\p{Default_Ignorable_Code_Point}]]$/v;

/** The symbols of a model's vocabulary that could serve as tags, less those that a corpus turns out to use. */
export class SpareSymbols {
  /** Best first. */
  readonly #spare: Set<string>;

  constructor(vocabulary: readonly string[]) {
    // Such a character could be merged with its neighbour, and then a tag would not always be the same symbol.
    const inLongerSymbols = new Set(vocabulary.flatMap((symbol) => (USABLE.test(symbol) ? [] : [...symbol])));
    // ASCII that this corpus lacks may well turn up in the next text.
    const drawback = (symbol: string): number => 2 * Number(symbol < "\x80") + Number(inLongerSymbols.has(symbol));
    const usable = vocabulary.filter((symbol) => USABLE.test(symbol) && symbol.normalize("NFKC") === symbol);
    this.#spare = new Set(usable.reverse().sort((a, b) => drawback(a) - drawback(b)));
  }

  /** SentencePiece normalises its input, so a text uses the characters of its NFKC form too. */
  exclude(text: string): void {
    for (const form of new Set([text, text.normalize("NFKC")])) {
      for (const character of form) this.#spare.delete(character);
    }
  }

  tags(): Tags {
    const [termStart, termEnd, transEnd] = this.#spare;
    if (this.#spare.size >= 3) return [termStart, termEnd, transEnd];
    const message = `The vocabulary has ${count(this.#spare.size, "single character")} that the corpus never uses, and the tags need 3. Take the lines with some rare character out of the corpus, or name the tags (--tags).`;
    throw new Refusal({ code: "no_spare_symbols", message });
  }
}
