import type { Language, Token } from "../language/language.ts";
import { PartIndex, SHORTEST_PART } from "./part-index.ts";
import type { Stretch } from "./stretch.ts";

export const MATCHINGS = ["exact", "inflected"] as const;
export type Matching = (typeof MATCHINGS)[number];

/** The ways in which a form can match, from best to worst. */
export const TIERS = ["exact", "inflected", "compound"] as const;
type Tier = (typeof TIERS)[number];

/** A place where a form stands. */
export interface Hit<Form> extends Stretch {
  form: Form;
  tier: Tier;
}

const LONG_ENOUGH = new RegExp(`(?:\\p{L}\\P{L}*){${SHORTEST_PART}}`, "u");

/** What a token is compared by. Two tokens match when they have one of these in common. */
export function keysOf({ text, lemmas }: Token, matching: Matching): readonly string[] {
  return matching === "exact" ? [text] : lemmas;
}

/** A node of a trie of words. It stands for the words that lead to it. */
interface Node<Form> {
  /** The keys of the last of those words. */
  keys: readonly string[];
  /** The forms that end here. */
  forms?: Form[];
  /** The nodes of the following words, listed under each of their keys. */
  next?: Map<string, Node<Form>[]>;
}

/** Finds every place where any of its forms stands, in one pass over a text, however many forms there are. */
export class FormIndex<Form extends { tokens: readonly Token[] }> {
  readonly #root: Node<Form> = { keys: [] };
  /** The lemmas of the forms that may stand inside a compound. */
  readonly #parts = new PartIndex();
  readonly #matching: Matching;

  constructor(forms: Iterable<Form>, language: Language, matching: Matching) {
    this.#matching = matching;
    const hasCompounds = matching === "inflected" && language.morphology.hasCompounds;
    for (const form of forms) {
      const { tokens } = form;
      const node = tokens.reduce((parent, token) => childOf(parent, keysOf(token, matching)), this.#root);
      if (node.forms) node.forms.push(form);
      else node.forms = [form];
      if (!hasCompounds || tokens.length !== 1) continue;
      for (const lemma of node.keys) if (LONG_ENOUGH.test(lemma)) this.#parts.add(lemma);
    }
  }

  /** The hits, token by token from the left. They may overlap. */
  *find(tokens: readonly Token[]): Generator<Hit<Form>> {
    const start = [this.#root];
    for (let from = 0; from < tokens.length; from++) {
      let nodes: readonly Node<Form>[] | undefined = start;
      for (let to = from + 1; nodes && to <= tokens.length; to++) {
        nodes = follow(nodes, keysOf(tokens[to - 1], this.#matching));
        if (!nodes) break;
        for (const form of nodes.flatMap(({ forms }) => forms ?? [])) {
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
        for (const form of this.#root.next?.get(part)?.flatMap(({ forms }) => forms ?? []) ?? []) {
          if (placed?.has(form)) continue;
          const from = position + offset / length;
          hits.push({ form, tier: "compound", from, to: position + (offset + part.length) / length });
        }
      }
    }
    return hits;
  }
}

/** Finds or adds the node for a word with these keys. */
function childOf<Form>(parent: Node<Form>, keys: readonly string[]): Node<Form> {
  parent.next ??= new Map();
  const known = parent.next.get(keys[0])?.find((node) => node.keys === keys || node.keys.join() === keys.join());
  if (known) return known;
  const child = { keys, forms: undefined, next: undefined };
  for (const key of keys) parent.next.set(key, (parent.next.get(key) ?? []).concat(child));
  return child;
}

/** The nodes that a word with these keys leads to, if it leads to any. */
function follow<Form>(nodes: readonly Node<Form>[], keys: readonly string[]): readonly Node<Form>[] | undefined {
  let reached: readonly Node<Form>[] | undefined;
  for (const { next } of nodes) {
    for (const key of keys) {
      const children = next?.get(key);
      if (children) reached = reached ? [...new Set([...reached, ...children])] : children;
    }
  }
  return reached;
}
