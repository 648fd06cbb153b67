/** Writes the source that teams download. */
import { Refusal } from "../base/refusal.ts";
import type { Condition, HandoutTerm, Source } from "../base/test-set.ts";
import { quote } from "../base/wording.ts";
import type { Language } from "../language/language.ts";
import { Glossary } from "../terms/glossary.ts";
import { Matcher } from "../terms/matcher.ts";
import { hasTargets, rulesOf } from "../terms/rules.ts";
import { fullSourceOf } from "./segments/format.ts";
import { plainText } from "./texts/plain-text.ts";
import { WRITABLE_FORMATS } from "./texts/registry.ts";
import { DEFAULT_TAGS, type Tags, tagHandout } from "./texts/tagged-text.ts";

/**
 * Plain text with the hand-out as soft constraints. Teams answer it in plain text, so it needs no reader of its own.
 */
const taggedText = { ...plainText, name: "tagged", title: "text with term tags", extension: "tagged.txt" } as const;

export const SOURCE_WRITERS = [...WRITABLE_FORMATS, taggedText];

export type SourceFormat = (typeof SOURCE_WRITERS)[number]["name"];

export const SOURCE_FORMATS: SourceFormat[] = SOURCE_WRITERS.map(({ name }) => name);

interface SourceFile {
  text: string;
  /** The extension has no dot. */
  extension: string;
  mediaType: string;
}

/** The file that a team translates, with the hand-out of its condition where the format has room for one. */
export function writeSource(
  source: Source,
  language: Language,
  condition: Condition,
  formatName: SourceFormat,
  tags?: Tags,
): SourceFile {
  const format = SOURCE_WRITERS.find(({ name }) => name === formatName);
  if (!format) {
    const message = `There is no format ${quote(formatName)}. Choose one of these: ${SOURCE_FORMATS.join(", ")}.`;
    throw new Refusal({ code: "unknown_format", message });
  }
  if (tags && format !== taggedText) {
    const message = `The format ${quote(formatName)} has no tags to rename. Ask for the format "tagged".`;
    throw new Refusal({ code: "invalid_tags", message });
  }
  const fullSource = fullSourceOf(source);
  const matcher = new Matcher(language, "inflected");
  const lookUp = lookUpIn(format.holdsGlossary ? undefined : condition.glossary, matcher);
  const handout = fullSource.segments.map(({ source }, index) => {
    const [listed = [], found] = [condition.handout.at(index), lookUp(source)];
    const terms = found.length === 0 ? listed : [...listed, ...found];
    // Only Termboard JSONL has room for a term that only forbids.
    return format.name === "jsonl" || terms.every(hasTargets) ? terms : terms.filter(hasTargets);
  });
  const shown = format === taggedText ? tagHandout(fullSource, handout, matcher, tags ?? DEFAULT_TAGS) : fullSource;
  const text = format.writeSource(shown, { ...condition, handout }, matcher);
  return { text, extension: format.extension, mediaType: format.mediaType };
}

/** Finds a glossary's entries in a segment by its source alone, so that they tell nothing of the reference. */
function lookUpIn(entries: HandoutTerm[] | undefined, matcher: Matcher): (source: string) => HandoutTerm[] {
  if (!entries) return () => [];
  const glossary = new Glossary(entries, matcher);
  return (text) =>
    glossary.findIn(text).map((found) => ({ source: found.source, targets: found.targets, ...rulesOf(found) }));
}
