import type { Language, Token } from "../language/language.ts";
import { type Part, PartFinder } from "./parts.ts";
import type { Stretch } from "./stretch.ts";

export const MATCHINGS = ["exact", "inflected"] as const;
export type Matching = (typeof MATCHINGS)[number];

/** The ways in which a form can match, from best to worst. */
export const TIERS = ["exact", "inflected", "compound"] as const;
export type Tier = (typeof TIERS)[number];

/** A place where a form stands. */
export interface Hit<Form> extends Stretch {
  form: Form;
  tier: Tier;
}

/** Gives the keys of a text's token. It matches a token of a form when the two have a key in common. */
export function keysInText({ spellings, lemmas }: Token, matching: Matching): readonly string[] {
  return matching === "exact" ? spellings : lemmas;
}

function isHyphenAt(tokens: readonly Token[], at: number): boolean {
  return tokens[at].text === "-" && tokens[at - 1]?.isWord && tokens[at + 1]?.isWord;
}

/** Gives the tokens that are compared. "Long-term" and "long term" differ only in exact matching. */
export function compared(tokens: readonly Token[], matching: Matching): readonly Token[] {
  return matching === "exact" ? tokens : tokens.filter((_, at) => !isHyphenAt(tokens, at));
}

/** Gives the keys of a form's token. `isAlone` says that the form has no other. */
export function keysInTerm(token: Token, isAlone: boolean, language: Language, matching: Matching): readonly string[] {
  return matching === "exact" ? token.spellings : language.keysOfTerm(token, isAlone);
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
  readonly #parts: PartFinder;
  readonly #matching: Matching;

  constructor(forms: Iterable<Form>, language: Language, matching: Matching) {
    this.#parts = new PartFinder(language);
    this.#matching = matching;
    for (const form of forms) {
      const { tokens } = form;
      const keys = compared(tokens, matching).map((token) =>
        keysInTerm(token, tokens.length === 1, language, matching),
      );
      const node = keys.reduce(childOf<Form>, this.#root);
      if (node.forms) node.forms.push(form);
      else node.forms = [form];
      if (matching === "inflected") this.#parts.add(tokens, keys);
    }
  }

  /** Gives the hits, token by token from the left. They may overlap. */
  *find(tokens: readonly Token[]): Generator<Hit<Form>> {
    const start = [this.#root];
    for (let from = 0; from < tokens.length; from++) {
      let nodes: readonly Node<Form>[] | undefined = start;
      for (let to = from + 1; nodes && to <= tokens.length; to++) {
        if (to - 1 > from && this.#matching === "inflected" && isHyphenAt(tokens, to - 1)) continue;
        nodes = follow(nodes, keysInText(tokens[to - 1], this.#matching));
        if (!nodes || continuesAsName(tokens, to)) continue;
        for (const form of formsAt(nodes)) {
          const isExact =
            form.tokens.length === to - from &&
            form.tokens.every((token, offset) => isSpeltAlike(token, tokens[from + offset]));
          yield { form, tier: isExact ? "exact" : "inflected", from, to };
        }
      }
      const parts = this.#parts.partsOf(tokens[from].text, this.#hasFormWith);
      if (parts?.length) yield* this.#hitsAmong(parts, tokens[from], from);
    }
  }

  readonly #hasFormWith = (keys: readonly string[]): boolean => keys.some((key) => this.#root.next?.has(key));

  *#hitsAmong(parts: readonly Part[], { text, lemmas }: Token, position: number): Generator<Hit<Form>> {
    const formsWith = (keys: readonly string[]): Form[] => formsAt(follow([this.#root], keys) ?? []);
    // A form takes the longest part that it is, with its ending or its linking letters. It takes none of its own word.
    const placedUpTo = new Map(formsWith(lemmas).map((form) => [form, text.length]));
    for (const { start, end, keys } of parts) {
      for (const form of formsWith(keys)) {
        if (start < (placedUpTo.get(form) ?? 0)) continue;
        placedUpTo.set(form, end);
        yield { form, tier: "compound", from: position + start / text.length, to: position + end / text.length };
      }
    }
  }
}

function formsAt<Form>(nodes: readonly Node<Form>[]): Form[] {
  return nodes.length === 1 ? (nodes[0].forms ?? []) : nodes.flatMap(({ forms }) => forms ?? []);
}

function isSpeltAlike(a: Token, b: Token): boolean {
  return a.text === b.text || a.spellings.some((spelling) => b.spellings.includes(spelling));
}

/** Whether the word before this place goes on into another name, as "C" does in "C++" and "C#". */
function continuesAsName(tokens: readonly Token[], at: number): boolean {
  const sign = tokens[at]?.text;
  if ((sign !== "+" && sign !== "#") || !tokens[at - 1].isWord || tokens[at].start > tokens[at - 1].end) return false;
  const next = tokens[at + 1]?.start === tokens[at].end ? tokens[at + 1] : undefined;
  return sign === "+" ? next?.text === "+" : !next?.isWord;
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
      if (!children || (reached?.length === 1 && children.length === 1 && reached[0] === children[0])) continue;
      reached = reached ? [...new Set([...reached, ...children])] : children;
    }
  }
  return reached;
}
