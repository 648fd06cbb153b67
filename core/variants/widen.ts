/** To widen an occurrence is to add the forms of accepted variants to its targets. */
import { type Corpus, type Term, termId } from "../analysis/corpus.ts";
import { trySentence } from "../analysis/word-forms.ts";
import { Refusal } from "../base/refusal.ts";
import type { Langs, Occurrence, TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import { accepts } from "../terms/segment-terms.ts";

/** Remembering the ids of all of a glossary's terms would take megabytes. The commonest terms come early anyway. */
const MOST_REMEMBERED_IDS = 10_000;

/** A variant is stored in this form, and so kept from version to version. */
export interface AcceptedVariant {
  source: string;
  form: string;
}

/** Widens the occurrences of the variants' terms. A new form goes last, so the first listed one stays first. */
export class Widener {
  readonly #langs: Langs;
  readonly #byTerm: Map<string, (AcceptedVariant & { position: number })[]>;
  readonly #termIds = new Map<string, string>();

  constructor(variants: readonly AcceptedVariant[], langs: Langs) {
    this.#langs = langs;
    const numbered = variants.map((variant, position) => ({ ...variant, position }));
    this.#byTerm = Map.groupBy(numbered, ({ source }) => termId(source, langs.source));
  }

  /** If `known` is given, only the first so many variants are added. */
  widen<Due extends Occurrence>(occurrence: Due, known = Number.POSITIVE_INFINITY): Due {
    if (known === 0) return occurrence;
    let widened = occurrence;
    for (const { form, position } of this.#variantsOf(occurrence)) {
      if (position < known && !accepts(widened, form, this.#langs) && !this.#forbids(occurrence, form))
        widened = { ...widened, targets: [...widened.targets, form] };
    }
    return widened;
  }

  widenAll(testSet: TestSet): TestSet {
    const segments = testSet.segments.map((segment) =>
      segment.terms.some((occurrence) => this.#variantsOf(occurrence).length > 0)
        ? { ...segment, terms: segment.terms.map((occurrence) => this.widen(occurrence)) }
        : segment,
    );
    return { ...testSet, segments };
  }

  /** Gives the positions, in the list of variants, of those that an occurrence accepts. */
  acceptedBy(occurrence: Occurrence): number[] {
    return this.#variantsOf(occurrence).flatMap(({ form, position }) =>
      accepts(occurrence, form, this.#langs) ? position : [],
    );
  }

  /** A glossary may come to forbid a variant of an earlier version. The glossary wins. */
  #forbids({ forbidden = [] }: Occurrence, form: string): boolean {
    return forbidden.some((each) => foldedKey(each, this.#langs.target) === foldedKey(form, this.#langs.target));
  }

  #variantsOf({ source }: Occurrence): (AcceptedVariant & { position: number })[] {
    if (this.#byTerm.size === 0) return [];
    const id = this.#termIds.get(source) ?? termId(source, this.#langs.source);
    if (this.#termIds.size < MOST_REMEMBERED_IDS) this.#termIds.set(source, id);
    return this.#byTerm.get(id) ?? [];
  }
}

/** An organiser has chosen this form for this term, to accept it or to rule it out. */
export interface Variant {
  term: Term;
  form: string;
}

export interface AmendedTestSet {
  testSet: TestSet;
  /** These are the indices of the segments that differ from the original, in ascending order. */
  changed: number[];
}

/** Refuses a variant that is a forbidden form of its term, or has one in it. */
export function requireNotForbidden(corpus: Corpus, { term, form }: Variant): void {
  if (!trySentence(corpus, term, form).some(({ forbidden }) => forbidden)) return;
  const message = `"${form}" is forbidden for "${term.source}", so it cannot be accepted. Change the glossary, in a new version.`;
  throw new Refusal({ code: "forbidden_form", message });
}

/** Has every occurrence of each term accept its form. A variant that they all accept already is refused. */
export function withVariants(original: TestSet, variants: readonly Variant[]): AmendedTestSet {
  const changed = new Set<number>();
  for (const { term, form } of variants) {
    const lacking = term.places.filter(
      ({ segment, occurrence }) => !accepts(original.segments[segment].terms[occurrence], form, original.langs),
    );
    if (lacking.length === 0) {
      throw new Refusal({ code: "already_accepted", message: `"${form}" is accepted for "${term.source}" already.` });
    }
    for (const { segment } of lacking) changed.add(segment);
  }
  const accepted = variants.map(({ term, form }) => ({ source: term.source, form }));
  const widener = new Widener(accepted, original.langs);
  const segments = original.segments.map((segment, index) =>
    changed.has(index) ? { ...segment, terms: segment.terms.map((occurrence) => widener.widen(occurrence)) } : segment,
  );
  return { testSet: { ...original, segments }, changed: [...changed].sort((a, b) => a - b) };
}
