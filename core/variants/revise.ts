import type { Term } from "../analysis/term-index.ts";
import { Refusal } from "../refusal.ts";
import { foldedKey } from "../terms/tokens.ts";
import type { TestSet } from "../test-set.ts";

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
