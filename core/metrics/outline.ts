import { hash } from "../base/hash.ts";
import { Pool } from "../base/pool.ts";
import type { Labelled, Labels, Langs, Occurrence, Segment, TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import { splitOnWhiteSpace } from "../language/white-space.ts";

/** A reference with more words than this is a document, and no sentence or paragraph. */
export const MOST_PARAGRAPH_WORDS = 500;

/** A source term in one of its spellings. All the spellings of a term have the same number. */
export interface Spelling extends Labelled {
  source: string;
  term: number;
  /** It has forbidden forms here. With `only`, it has no accepted one, and counts in no metric but their rate. */
  forbids?: "also" | "only";
  /** The folded keys of its annotated forms, which compare with an outcome's `rendering`. */
  annotated?: string[];
}

/** Whether an occurrence asks for a form. */
export function isDue({ forbids }: Spelling): boolean {
  return forbids !== "only";
}

/** A test set without its texts. It is all that scores, intervals and signatures need once the outputs are measured. */
export interface Outline {
  langs: Langs;
  /** Each segment's document and labels, the term of each of its occurrences, and the length of its longest text. */
  segments: { doc: string; terms: Spelling[]; characters: number; labels?: Labels }[];
  /** How many references each segment has. */
  references: number;
  /** Whether any reference passes `MOST_PARAGRAPH_WORDS`. */
  hasLongReference: boolean;
  /** The most characters that the references of one document have. */
  longestDocument: number;
  /** The seed of the bootstrap, which depends on the references alone, or on the source where there are none. */
  seed: number;
}

export function documentCount({ segments }: Outline): number {
  return new Set(segments.map(({ doc }) => doc)).size;
}

/** Builds an outline from segments that come one at a time. */
export class OutlineBuilder {
  readonly outline: Outline;
  readonly #spellings = new Map<string, Spelling>();
  readonly #terms = new Map<string, number>();
  readonly #docs = new Pool();
  readonly #labels = new Map<string, Labels>();
  #documentCharacters = 0;

  constructor(langs: Langs) {
    this.outline = { langs, segments: [], references: 0, hasLongReference: false, longestDocument: 0, seed: hash("") };
  }

  add({ doc, source, references, terms, labels }: Segment): void {
    const { outline } = this;
    if (doc !== outline.segments.at(-1)?.doc) this.#documentCharacters = 0;
    for (const { length } of references) this.#documentCharacters += length;
    outline.longestDocument = Math.max(outline.longestDocument, this.#documentCharacters);
    outline.segments.push({
      doc: this.#docs.text(doc),
      terms: terms.map((occurrence) => this.#spellingOf(occurrence)),
      characters: Math.max(source.length, ...references.map(({ length }) => length)),
      ...(labels && { labels: this.#shared(labels) }),
    });
    outline.references = references.length;
    outline.hasLongReference ||= references.some(isLong);
    for (const text of references.length > 0 ? references : [source]) outline.seed = hash(text, outline.seed);
  }

  /** Equal labels become one object, to save memory. */
  #shared(labels: Labels): Labels {
    const key = JSON.stringify(labels);
    const first = this.#labels.get(key) ?? labels;
    this.#labels.set(key, first);
    return first;
  }

  #spellingOf({ source, targets, forbidden, annotated, labels }: Occurrence): Spelling {
    const forbids = forbidden && (targets.length > 0 ? "also" : "only");
    const name = forbids || annotated || labels ? `${source}\0${JSON.stringify([forbids, annotated, labels])}` : source;
    const known = this.#spellings.get(name);
    if (known) return known;
    const { langs } = this.outline;
    const key = foldedKey(source, langs.source);
    const spelling: Spelling = {
      source,
      term: this.#terms.get(key) ?? this.#terms.size,
      ...(forbids && { forbids }),
      ...(annotated && { annotated: annotated.map((form) => foldedKey(form, langs.target)) }),
      ...(labels && { labels: this.#shared(labels) }),
    };
    this.#terms.set(key, spelling.term);
    this.#spellings.set(name, spelling);
    return spelling;
  }
}

export function outlineOf({ langs, segments }: Pick<TestSet, "langs" | "segments">): Outline {
  const builder = new OutlineBuilder(langs);
  for (const segment of segments) builder.add(segment);
  return builder.outline;
}

function isLong(reference: string): boolean {
  return reference.length > 2 * MOST_PARAGRAPH_WORDS && splitOnWhiteSpace(reference).length > MOST_PARAGRAPH_WORDS;
}
