import { detach } from "../../base/detach.ts";
import { type Langs, type Side, tagOf } from "../../base/test-set.ts";
import { listSome, quote } from "../../base/wording.ts";
import { formatLangs, langsFrom, languageName } from "../../language/codes.ts";
import { FIT, fitOf, tagNamedBy, tagsFit } from "../../language/regions.ts";

const REMEMBERED = 1000;
const MOST_NOTED = 10;

/** The part of a `Reading` that a choice needs. */
interface ReadFile {
  langs: Langs;
  warn(code: string, message: string): void;
  refuse(code: string, message: string, line?: number): never;
}

interface Offer {
  tag: string;
  fit: number;
}

interface PickOptions<Item> {
  line?: number;
  /** Where the plain language is wanted and found, its regions are picked too, as further references. */
  areReferences?: boolean;
  /** This is the refusal's code where several regions fit equally well. */
  code?: string;
  /** Gives what an item says. Regions that say the same need no choice. */
  textOf?: (item: Item) => string;
}

/** Chooses what a file has in the source or the target language, where it may have several regions or scripts of it. */
export class LanguageChoice {
  readonly #file: ReadFile;
  readonly #side: Side;
  /** The answers are kept, because each row asks and `Intl` is slow. */
  readonly #offers = new Map<string, Offer | undefined>();
  readonly #read = new Set<string>();
  readonly #siblings = new Set<string>();

  constructor(file: ReadFile, side: Side) {
    this.#file = file;
    this.#side = side;
  }

  /** Whether a code or an English name is of this language, in whatever region or script. */
  names(label: string): boolean {
    return this.#offerOf(label) !== undefined;
  }

  /** Whether to read an item with this label, where there are no others to choose among. */
  takes(label: string): boolean {
    return this.pick([label], (own) => own).length > 0;
  }

  /**
   * Picks the items that fit best, among the columns of a table, the keys of an object or the languages of one entry.
   * A tie between regions of the target language is refused, since the score depends on it. For the source language
   * all of them are given, with a warning.
   */
  pick<Item>(items: readonly Item[], labelOf: (item: Item) => string, options: PickOptions<Item> = {}): Item[] {
    const offers = items.flatMap((item) => {
      const offer = this.#offerOf(labelOf(item));
      if (offer?.fit === FIT.sibling && this.#siblings.size < MOST_NOTED) this.#siblings.add(offer.tag);
      return offer && offer.fit !== FIT.sibling ? [{ ...offer, item }] : [];
    });
    const best = offers.reduce((least, { fit }) => Math.min(least, fit), Infinity);
    const chosen = offers.filter(({ fit }) => fit === best);
    const tied = [...new Set(chosen.map(({ tag }) => tag))];
    if (this.#side === "target" && areSeveral(tied)) {
      const { textOf, line, code = "ambiguous_language" } = options;
      const areAlike = textOf && new Set(chosen.map(({ item }) => textOf(item))).size === 1;
      if (!areAlike) this.#file.refuse(code, `${this.#hasSeveral(tied)}. ${this.#ask(tied)}`, line);
    }
    for (const tag of tied) this.#note(tag);
    if (chosen.length < offers.length && !this.#wanted.includes("-")) {
      const outcome = options.areReferences
        ? "each is a reference"
        : `${quote(this.#wanted)} is read where there is a choice`;
      this.#warn([...new Set(offers.map(({ tag }) => tag))], outcome);
      if (options.areReferences) return offers.map(({ item }) => item);
    }
    return chosen.map(({ item }) => item);
  }

  /** Call this once the file is read. It refuses one that has the language only in other regions or scripts. */
  refuseIfOnlySiblings(line?: number): void {
    if (this.#read.size > 0 || this.#siblings.size === 0) return;
    const tags = [...this.#siblings];
    const message = `${this.#hasSeveral(tags)}, but not as ${quote(this.#wanted)}. Check the file and the language pair.`;
    this.#file.refuse("wrong_language", message, line);
  }

  get #wanted(): string {
    return tagOf(this.#file.langs, this.#side);
  }

  #offerOf(label: string): Offer | undefined {
    if (this.#offers.has(label)) return this.#offers.get(label);
    const tag = tagNamedBy(label, this.#file.langs[this.#side]);
    const offer = tag === undefined ? undefined : { tag, fit: fitOf(tag, this.#wanted) };
    if (this.#offers.size < REMEMBERED) this.#offers.set(detach(label), offer);
    return offer;
  }

  /** Warns of regions that differ from entry to entry. */
  #note(tag: string): void {
    if (this.#read.has(tag) || this.#read.size === MOST_NOTED) return;
    const tags = [...this.#read.add(tag)];
    if (areSeveral(tags)) this.#warn(tags, "all of them are read as one language");
  }

  #warn(tags: string[], outcome: string): void {
    this.#file.warn(`several_${this.#side}_regions`, `${this.#hasSeveral(tags)}, and ${outcome}. ${this.#ask(tags)}`);
  }

  #hasSeveral(tags: string[]): string {
    return `The file has ${languageName(this.#file.langs[this.#side])} as ${listSome(tags.map(quote))}`;
  }

  #ask(tags: string[]): string {
    const { langs } = this.#file;
    const pair = { source: tagOf(langs, "source"), target: tagOf(langs, "target") };
    pair[this.#side] = tags.find((tag) => tag.includes("-")) ?? tags[0];
    return `Say which one you mean in the language pair, as in ${formatLangs(langsFrom(pair.source, pair.target))}.`;
  }
}

function areSeveral(tags: string[]): boolean {
  const some = tags.slice(0, MOST_NOTED);
  return some.some((tag, index) => some.slice(0, index).some((earlier) => !tagsFit(tag, earlier)));
}
