import type { Languages } from "../../language/language.ts";
import { type FoundTerm, Glossary, type GlossaryEntry } from "../../terms/glossary.ts";
import { type Matcher, matchersFor } from "../../terms/matcher.ts";
import { SegmentTerms } from "../../terms/segment-terms.ts";
import type { Constraint } from "./tags.ts";

/** A glossary's terms in a text, but for those that are only a part of a compound, which tags would cut in two. */
export function wholeWordTerms(glossary: Glossary, text: string, matcher: Matcher): FoundTerm[] {
  const found = glossary.findIn(text);
  if (found.length === 0) return found;
  const tokens = matcher.tokenize(text);
  const [starts, ends] = [new Set(tokens.map(({ start }) => start)), new Set(tokens.map(({ end }) => end))];
  return found.filter(({ sourceSpan }) => starts.has(sourceSpan[0]) && ends.has(sourceSpan[1]));
}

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
