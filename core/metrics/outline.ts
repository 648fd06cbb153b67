import { hash } from "../base/hash.ts";
import { Pool } from "../base/pool.ts";
import type { Langs, Occurrence, Segment, TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import { splitOnWhiteSpace } from "../language/white-space.ts";

/** A reference with more words than this is a document, and no sentence or paragraph. */
export const MOST_PARAGRAPH_WORDS = 500;

/** A source term in one of its spellings. All the spellings of a term have the same number. */
export interface Spelling {
  source: string;
  term: number;
  /** It has forbidden forms here. With `only`, it has no accepted one, and counts in no metric but their rate. */
  forbids?: "also" | "only";
}

/** Whether an occurrence asks for a form. */
export function isDue({ forbids }: Spelling): boolean {
  return forbids !== "only";
}

/** A test set without its texts. It is all that scores, intervals and signatures need once the outputs are measured. */
export interface Outline {
  langs: Langs;
  /** Each segment's document, and the term of each of its occurrences. */
  segments: { doc: string; terms: Spelling[] }[];
  /** How many references each segment has. */
  references: number;
  /** Whether any reference passes `MOST_PARAGRAPH_WORDS`. */
  hasLongReference: boolean;
  /** The seed of the bootstrap, which depends on the references alone, or on the source where there are none. */
  seed: number;
}

/** Builds an outline from segments that come one at a time. */
export class OutlineBuilder {
  readonly outline: Outline;
  readonly #spellings = new Map<string, Spelling>();
  readonly #terms = new Map<string, number>();
  readonly #docs = new Pool();

  constructor(langs: Langs) {
    this.outline = { langs, segments: [], references: 0, hasLongReference: false, seed: hash("") };
  }

  add({ doc, source, references, terms }: Segment): void {
    const { outline } = this;
    outline.segments.push({
      doc: this.#docs.text(doc),
      terms: terms.map((occurrence) => this.#spellingOf(occurrence)),
    });
    outline.references = references.length;
    outline.hasLongReference ||= references.some(isLong);
    for (const text of references.length > 0 ? references : [source]) outline.seed = hash(text, outline.seed);
  }

  #spellingOf({ source, targets, forbidden }: Occurrence): Spelling {
    const forbids = forbidden && (targets.length > 0 ? "also" : "only");
    const name = forbids ? `${source}\0${forbids}` : source;
    const known = this.#spellings.get(name);
    if (known) return known;
    const key = foldedKey(source, this.outline.langs.source);
    const spelling: Spelling = { source, term: this.#terms.get(key) ?? this.#terms.size, ...(forbids && { forbids }) };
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
