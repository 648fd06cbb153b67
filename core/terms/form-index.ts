import type { Token } from "../language/tokens.ts";
import { PartIndex, SHORTEST_PART } from "./part-index.ts";
import type { Stretch } from "./stretch.ts";

export const MATCHINGS = ["exact", "inflected"] as const;
export type Matching = (typeof MATCHINGS)[number];

/** Best first. */
export const TIERS = ["exact", "inflected", "compound"] as const;
export type Tier = (typeof TIERS)[number];

/** A place where a form stands. */
export interface Hit<Form> extends Stretch {
  form: Form;
  tier: Tier;
}

const COMPOUNDING = new Set(["da", "de", "et", "eu", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv", "tr"]);
/** To index every beginning of a large glossary's forms would take more than a Worker's memory. */
const LONGEST_BEGINNING = 2;
const LONG_ENOUGH = new RegExp(`(?:\\p{L}\\P{L}*){${SHORTEST_PART}}`, "u");

/** Finds every place where any of its forms stands, in one pass over a text, however many forms there are. */
export class FormIndex<Form extends { tokens: readonly Token[] }> {
  /** By their joined tokens or stems. */
  readonly #phrases = new Map<string, Form[]>();
  /** For the first token of forms, and for their first two: how many tokens the longest of those forms has. */
  readonly #reach = new Map<string, number>();
  /** The stems of the forms that may stand inside a compound. */
  readonly #parts = new PartIndex();
  readonly #compared: "text" | "stem";

  constructor(forms: Iterable<Form>, language: string, matching: Matching) {
    this.#compared = matching === "exact" ? "text" : "stem";
    const compounds = matching === "inflected" && COMPOUNDING.has(language);
    for (const form of forms) {
      const words = form.tokens.map((token) => token[this.#compared]);
      const key = words.join(" ");
      addTo(this.#phrases, key, form);
      for (let length = 1; length <= Math.min(words.length, LONGEST_BEGINNING); length++) {
        const beginning = length === words.length ? key : words.slice(0, length).join(" ");
        this.#reach.set(beginning, Math.max(this.#reach.get(beginning) ?? 0, words.length));
      }
      if (compounds && words.length === 1 && LONG_ENOUGH.test(key)) this.#parts.add(key);
    }
  }

  /** The hits, token by token from the left. They may overlap. */
  *find(tokens: readonly Token[]): Generator<Hit<Form>> {
    for (let from = 0; from < tokens.length; from++) {
      let key = "";
      for (let to = from + 1, end = to; to <= Math.min(end, tokens.length); to++) {
        key = extend(key, tokens[to - 1][this.#compared]);
        if (to - from <= LONGEST_BEGINNING) end = from + (this.#reach.get(key) ?? 0);
        if (end < to) break;
        for (const form of this.#phrases.get(key) ?? []) {
          const isExact = form.tokens.every(({ text }, offset) => text === tokens[from + offset].text);
          yield { form, tier: isExact ? "exact" : "inflected", from, to };
        }
      }
      if (this.#parts.isEmpty || tokens[from].text.length <= SHORTEST_PART) continue;
      for (const hit of this.#partsOf(tokens[from], from)) yield hit;
    }
  }

  #partsOf({ text, stem }: Token, position: number): Hit<Form>[] {
    const hits: Hit<Form>[] = [];
    // The stemmer writes ß as ss. Doing the same keeps the offsets of parts in the word and in its stem comparable.
    const spelled = text.includes("ß") ? text.replaceAll("ß", "ss") : text;
    const length = Math.max(spelled.length, stem.length);
    for (const word of spelled.startsWith(stem) ? [spelled] : [stem, spelled]) {
      const placed = hits.length > 0 ? new Set(hits.map(({ form }) => form)) : undefined;
      for (const { part, offset } of this.#parts.findIn(word)) {
        if (part === stem || part.length >= text.length) continue;
        for (const form of this.#phrases.get(part) ?? []) {
          if (placed?.has(form)) continue;
          const from = position + offset / length;
          hits.push({ form, tier: "compound", from, to: position + (offset + part.length) / length });
        }
      }
    }
    return hits;
  }
}

function extend(key: string, token: string): string {
  return key ? `${key} ${token}` : token;
}

function addTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
