import type { Langs, Occurrence } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import type { SegmentTerms } from "./segment-terms.ts";

/** The evidence on one term. Forms are given by their keys. */
interface Evidence {
  marked: string | undefined;
  firstListed: string;
  /** The first form that the references use. Most terms have no other, and so need no map. */
  firstUsed: string | undefined;
  usesOfFirst: number;
  usesOfOthers: Map<string, number> | undefined;
}

/**
 * Works out each term's preferred form, segment by segment: the marked one, else the one that the references use
 * most, else the first listed. A term has one such form even if its occurrences list different targets. Only the
 * organiser can give it several, by marking different forms on different occurrences.
 */
export class PreferredForms {
  readonly #language: string;
  readonly #byTerm = new Map<string, Evidence>();
  /** For each occurrence, the form that it has marked, or else the evidence on its term. */
  readonly #occurrences: (string | Evidence)[] = [];

  constructor(langs: Langs) {
    this.#language = langs.target;
  }

  add(occurrences: readonly Occurrence[], { dues, references }: SegmentTerms): void {
    for (const [index, { preferred }] of occurrences.entries()) {
      const { term, forms } = dues[index];
      // A term that only forbids has no form to prefer.
      if (forms.length === 0) {
        this.#occurrences.push("");
        continue;
      }
      const evidence: Evidence = this.#byTerm.get(term) ?? noEvidence(forms[0].key);
      const marked = preferred === undefined ? undefined : foldedKey(preferred, this.#language);
      evidence.marked ??= marked;
      for (const { matches } of references) {
        const used = matches[index]?.form.key;
        if (used !== undefined) countUse(evidence, used);
      }
      this.#byTerm.set(term, evidence);
      this.#occurrences.push(marked ?? evidence);
    }
  }

  /** The key of the preferred form for each occurrence, in the order in which they were added. Add none after it. */
  keys(): string[] {
    // Each choice is left as the term's mark, so that it is made once.
    for (const evidence of this.#byTerm.values()) evidence.marked ??= commonestOf(evidence);
    return this.#occurrences.map((each) => (typeof each === "string" ? each : (each.marked ?? each.firstListed)));
  }
}

function noEvidence(firstListed: string): Evidence {
  return { marked: undefined, firstListed, firstUsed: undefined, usesOfFirst: 0, usesOfOthers: undefined };
}

function countUse(evidence: Evidence, form: string): void {
  evidence.firstUsed ??= form;
  if (form === evidence.firstUsed) {
    evidence.usesOfFirst++;
    return;
  }
  evidence.usesOfOthers ??= new Map();
  evidence.usesOfOthers.set(form, (evidence.usesOfOthers.get(form) ?? 0) + 1);
}

/** A tie goes to the form that was seen first. */
function commonestOf({ firstUsed, usesOfFirst, usesOfOthers }: Evidence): string | undefined {
  let [commonest, most] = [firstUsed, usesOfFirst];
  for (const [form, uses] of usesOfOthers ?? []) if (uses > most) [commonest, most] = [form, uses];
  return commonest;
}
