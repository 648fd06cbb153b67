import type { Langs, Occurrence } from "../test-set.ts";
import type { SegmentTerms } from "./segment-terms.ts";
import { foldedKey } from "./tokens.ts";

/** The evidence on one term. Forms are given by their keys. */
interface Evidence {
  marked?: string;
  uses: Map<string, number>;
  firstListed: string;
}

/**
 * Works out each term's preferred form, segment by segment: the marked one, else the one that the references use
 * most, else the first listed. A term has one such form even if its occurrences list different targets. Only the
 * organiser can give it several, by marking different forms on different occurrences.
 */
export class PreferredForms {
  readonly #language: string;
  readonly #byTerm = new Map<string, Evidence>();
  /** The form that each has marked, or else the evidence on its term. */
  readonly #occurrences: (string | Evidence)[] = [];

  constructor(langs: Langs) {
    this.#language = langs.target;
  }

  add(occurrences: readonly Occurrence[], { dues, references }: SegmentTerms): void {
    for (const [index, { preferred }] of occurrences.entries()) {
      const { term, forms } = dues[index];
      const evidence: Evidence = this.#byTerm.get(term) ?? { uses: new Map(), firstListed: forms[0].key };
      const marked = preferred === undefined ? undefined : foldedKey(preferred, this.#language);
      evidence.marked ??= marked;
      for (const { matches } of references) {
        const used = matches[index]?.form.key;
        if (used !== undefined) evidence.uses.set(used, (evidence.uses.get(used) ?? 0) + 1);
      }
      this.#byTerm.set(term, evidence);
      this.#occurrences.push(marked ?? evidence);
    }
  }

  /** The key of the preferred form for each occurrence, in the order in which they were added. */
  keys(): string[] {
    const ofTerm = new Map([...this.#byTerm.values()].map((evidence) => [evidence, choose(evidence)]));
    return this.#occurrences.map((each) => (typeof each === "string" ? each : (ofTerm.get(each) ?? each.firstListed)));
  }
}

function choose({ marked, uses }: Evidence): string | undefined {
  // The sort is stable, so a tie goes to the form that was seen first.
  return marked ?? [...uses].sort((a, b) => b[1] - a[1]).at(0)?.[0];
}
