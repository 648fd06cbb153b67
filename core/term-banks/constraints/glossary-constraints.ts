import type { Constraint } from "../../formats/texts/tagged-text.ts";
import { wholeWordTerms } from "../../formats/texts/tagged-text.ts";
import type { Languages } from "../../language/language.ts";
import { Glossary, type GlossaryEntry } from "../../terms/glossary.ts";
import { matchersFor } from "../../terms/matcher.ts";
import { SegmentTerms } from "../../terms/segment-terms.ts";

/** Finds the terms of a sentence whose target stands in its translation, each with the glossary's form of it. */
export function glossaryConstraints(
  entries: readonly GlossaryEntry[],
  languages: Languages,
): (source: string, target: string) => Constraint[] {
  const matchers = matchersFor(languages, "inflected");
  const glossary = new Glossary(entries, matchers.source);
  return (source, target) => {
    const terms = wholeWordTerms(glossary, source, matchers.source);
    if (terms.length === 0) return [];
    const [{ matches }] = new SegmentTerms({ id: "", doc: "", source, references: [target], terms }, matchers)
      .references;
    return matches.flatMap((match, index) => (match ? { span: terms[index].sourceSpan, target: match.form.text } : []));
  };
}
