import { type Term, termId } from "../analysis/corpus.ts";
import { Refusal } from "../base/refusal.ts";
import type { Occurrence, TestSet } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";

const MOST_REMEMBERED = 10_000;

export interface Variant {
  term: Term;
  form: string;
}

export interface Revision {
  testSet: TestSet;
  /** The indices of the segments that differ, in ascending order. */
  changed: number[];
}

/** Has every occurrence of each term accept its form. The form goes last, so the first listed one stays first. */
export function revise(original: TestSet, variants: readonly Variant[]): Revision {
  const segments = [...original.segments];
  const keyOf = (text: string): string => foldedKey(text, original.langs.target);
  for (const { term, form } of variants) {
    const key = keyOf(form);
    const lacking = (among: TestSet["segments"]): Term["places"] =>
      term.places.filter(({ segment, occurrence }) => {
        const { targets, preferred = [] } = among[segment].terms[occurrence];
        return !targets.concat(preferred).some((target) => keyOf(target) === key);
      });
    if (lacking(original.segments).length === 0) {
      throw new Refusal({ code: "already_accepted", message: `"${form}" is accepted for "${term.source}" already.` });
    }
    for (const { segment, occurrence } of lacking(segments)) {
      const { terms } = segments[segment];
      const widened = { ...terms[occurrence], targets: [...terms[occurrence].targets, form] };
      segments[segment] = { ...segments[segment], terms: terms.with(occurrence, widened) };
    }
  }
  return {
    testSet: { ...original, segments },
    changed: [...segments.keys()].filter((index) => segments[index] !== original.segments[index]),
  };
}

/** A variant as it is kept from version to version. */
export interface AcceptedVariant {
  source: string;
  form: string;
}

/** Gives the forms of accepted variants to the occurrences of their terms, just as `revise` did when they were accepted. */
export class Widener {
  readonly #langs: TestSet["langs"];
  readonly #byTerm: Map<string, (AcceptedVariant & { position: number })[]>;
  readonly #termIds = new Map<string, string>();

  constructor(variants: readonly AcceptedVariant[], langs: TestSet["langs"]) {
    this.#langs = langs;
    const numbered = variants.map((variant, position) => ({ ...variant, position }));
    this.#byTerm = Map.groupBy(numbered, ({ source }) => termId(source, langs.source));
  }

  /** With `known`, only that many variants count, from the first. */
  widen<Due extends Occurrence>(occurrence: Due, known = Number.POSITIVE_INFINITY): Due {
    if (known === 0) return occurrence;
    let widened = occurrence;
    for (const { form, position } of this.#variantsOf(occurrence)) {
      if (position < known && !this.#accepts(widened, form))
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

  /** The positions of the variants that an occurrence accepts. */
  acceptedBy(occurrence: Occurrence): number[] {
    return this.#variantsOf(occurrence).flatMap(({ form, position }) =>
      this.#accepts(occurrence, form) ? position : [],
    );
  }

  #variantsOf({ source }: Occurrence): (AcceptedVariant & { position: number })[] {
    if (this.#byTerm.size === 0) return [];
    const id = this.#termIds.get(source) ?? termId(source, this.#langs.source);
    // Only the commonest terms need to be remembered, and they come early. All of a glossary would take megabytes.
    if (this.#termIds.size < MOST_REMEMBERED) this.#termIds.set(source, id);
    return this.#byTerm.get(id) ?? [];
  }

  #accepts({ targets, preferred }: Occurrence, form: string): boolean {
    const key = foldedKey(form, this.#langs.target);
    return targets.concat(preferred ?? []).some((target) => foldedKey(target, this.#langs.target) === key);
  }
}
