import { pace, type Steps } from "../base/steps.ts";
import { matchersFor } from "../terms/matcher.ts";
import { PreferredForms } from "../terms/preferred-forms.ts";
import { SegmentTerms } from "../terms/segment-terms.ts";
import { CHARACTERS_PER_STEP, type Corpus } from "./corpus.ts";
import type { Term } from "./term-index.ts";

export interface AcceptedForm {
  text: string;
  preferred: boolean;
  /** How many of the term's occurrences accept it. */
  occurrences: number;
}

/** A term's accepted forms, the preferred ones first. They depend on the references, and on no output. */
export function* formsOf({ testSet, settings, languages, bySegment }: Corpus, term: Term): Steps<AcceptedForm[]> {
  const matchers = matchersFor(languages, settings.matching);
  const preferredForms = new PreferredForms(testSet.langs);
  const segments = [...new Set(term.places.map(({ segment }) => segment))];
  const forms = new Map<string, AcceptedForm>();
  const isStepDone = pace(CHARACTERS_PER_STEP);
  for (const index of segments) {
    const segment = testSet.segments[index];
    const found = new SegmentTerms(segment, matchers);
    preferredForms.add(segment.terms, found);
    for (const due of found.dues.filter((_, occurrence) => bySegment[index][occurrence] === term)) {
      for (const [key, [{ text }]] of Map.groupBy(due.forms, (form) => form.key)) {
        const form = forms.get(key) ?? { text, preferred: false, occurrences: 0 };
        form.occurrences++;
        forms.set(key, form);
      }
    }
    if (isStepDone(segment.source.length)) yield;
  }
  const owners = segments.flatMap((index) => bySegment[index]);
  for (const [index, key] of preferredForms.keys().entries()) {
    const form = owners[index] === term ? forms.get(key) : undefined;
    if (form) form.preferred = true;
  }
  return [...forms.values()].sort((a, b) => Number(b.preferred) - Number(a.preferred) || b.occurrences - a.occurrences);
}
