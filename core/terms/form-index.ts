import type { Stretch } from "./stretch.ts";
import type { Token } from "./tokens.ts";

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
const SHORTEST_PART = 4;
const LONG_ENOUGH = new RegExp(`(?:\\p{L}\\P{L}*){${SHORTEST_PART}}`, "u");

/** Finds every place where any of its forms stands, in one pass over a text, however many forms there are. */
export class FormIndex<Form extends { tokens: readonly Token[] }> {
  /** By their joined tokens or stems. Each beginning of a form has an entry too, which tells a search to go on. */
  readonly #phrases = new Map<string, Form[]>();
  /** The forms that may stand inside a compound, by the first letters of their stem. */
  readonly #parts = new Map<string, Form[]>();
  readonly #compared: "text" | "stem";

  constructor(forms: Iterable<Form>, language: string, matching: Matching) {
    this.#compared = matching === "exact" ? "text" : "stem";
    const compounds = matching === "inflected" && COMPOUNDING.has(language);
    for (const form of forms) {
      let key = "";
      for (const token of form.tokens) {
        key = extend(key, token[this.#compared]);
        listAt(this.#phrases, key);
      }
      this.#phrases.get(key)?.push(form);
      if (compounds && form.tokens.length === 1 && LONG_ENOUGH.test(key)) {
        listAt(this.#parts, key.slice(0, SHORTEST_PART)).push(form);
      }
    }
  }

  /** The hits, token by token from the left. They may overlap. */
  *find(tokens: readonly Token[]): Generator<Hit<Form>> {
    for (let from = 0; from < tokens.length; from++) {
      let key = "";
      for (let to = from + 1; to <= tokens.length; to++) {
        key = extend(key, tokens[to - 1][this.#compared]);
        const forms = this.#phrases.get(key);
        if (!forms) break;
        for (const form of forms) {
          const isExact = form.tokens.every(({ text }, offset) => text === tokens[from + offset].text);
          yield { form, tier: isExact ? "exact" : "inflected", from, to };
        }
      }
      if (this.#parts.size > 0 && tokens[from].text.length > SHORTEST_PART) yield* this.#partsOf(tokens[from], from);
    }
  }

  #partsOf({ text, stem }: Token, position: number): Hit<Form>[] {
    const hits: Hit<Form>[] = [];
    // The stemmer writes ß as ss. Doing the same keeps the offsets of parts in the word and in its stem comparable.
    const spelled = text.replaceAll("ß", "ss");
    const length = Math.max(spelled.length, stem.length);
    for (const word of spelled.startsWith(stem) ? [spelled] : [stem, spelled]) {
      const placed = hits.length > 0 ? new Set(hits.map(({ form }) => form)) : undefined;
      for (let offset = 0; offset + SHORTEST_PART <= word.length; offset++) {
        for (const form of this.#parts.get(word.slice(offset, offset + SHORTEST_PART)) ?? []) {
          const part = form.tokens[0].stem;
          if (part === stem || part.length >= text.length || placed?.has(form)) continue;
          if (!word.startsWith(part, offset)) continue;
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

function listAt<Item>(lists: Map<string, Item[]>, key: string): Item[] {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
