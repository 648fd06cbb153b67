import type { Langs, Occurrence } from "../base/test-set.ts";
import { foldedKey } from "../language/language.ts";
import type { SegmentTerms } from "./segment-terms.ts";

/** The evidence on one term. Forms are given by their keys. */
interface FormUses {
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
  readonly #byTerm = new Map<string, FormUses>();
  /** For each occurrence, the form that it has marked, or else the evidence on its term. */
  readonly #occurrences: (string | FormUses)[] = [];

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
      const formUses: FormUses = this.#byTerm.get(term) ?? noUses(forms[0].key);
      const marked = preferred === undefined ? undefined : foldedKey(preferred, this.#language);
      formUses.marked ??= marked;
      for (const { matches } of references) {
        const used = matches[index]?.form.key;
        if (used !== undefined) countUse(formUses, used);
      }
      this.#byTerm.set(term, formUses);
      this.#occurrences.push(marked ?? formUses);
    }
  }

  /** The key of the preferred form for each occurrence, in the order in which they were added. Add none after it. */
  keys(): string[] {
    // Each choice is left as the term's mark, so that it is made once.
    for (const formUses of this.#byTerm.values()) formUses.marked ??= commonestOf(formUses);
    return this.#occurrences.map((each) => (typeof each === "string" ? each : (each.marked ?? each.firstListed)));
  }
}

function noUses(firstListed: string): FormUses {
  return { marked: undefined, firstListed, firstUsed: undefined, usesOfFirst: 0, usesOfOthers: undefined };
}

function countUse(formUses: FormUses, form: string): void {
  formUses.firstUsed ??= form;
  if (form === formUses.firstUsed) {
    formUses.usesOfFirst++;
    return;
  }
  formUses.usesOfOthers ??= new Map();
  formUses.usesOfOthers.set(form, (formUses.usesOfOthers.get(form) ?? 0) + 1);
}

/** A tie goes to the form that was seen first. */
function commonestOf({ firstUsed, usesOfFirst, usesOfOthers }: FormUses): string | undefined {
  let [commonest, most] = [firstUsed, usesOfFirst];
  for (const [form, uses] of usesOfOthers ?? []) if (uses > most) [commonest, most] = [form, uses];
  return commonest;
}
