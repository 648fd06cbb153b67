import { Refusal } from "../refusal.ts";
import { Glossary } from "../terms/annotate-source.ts";
import { Matcher } from "../terms/matcher.ts";
import type { Condition, HandoutTerm, Source } from "../test-set.ts";
import type { Assignment } from "./format.ts";
import { WRITABLE_FORMATS } from "./registry.ts";
import { assignmentOf } from "./segments/unscored.ts";
import { quote } from "./wording.ts";

export type SourceFormat = (typeof WRITABLE_FORMATS)[number]["name"];

export const SOURCE_FORMATS: SourceFormat[] = WRITABLE_FORMATS.map(({ name }) => name);

export interface SourceFile {
  text: string;
  /** Without the dot. */
  extension: string;
  mediaType: string;
}

/** The file that a team translates, with the hand-out of its condition where the format has room for one. */
export function writeSource(source: Source, condition: Condition, formatName: SourceFormat): SourceFile {
  const format = WRITABLE_FORMATS.find(({ name }) => name === formatName);
  if (!format) {
    const message = `There is no format ${quote(formatName)}. Choose one of these: ${SOURCE_FORMATS.join(", ")}.`;
    throw new Refusal({ code: "unknown_format", message });
  }
  const assignment = assignmentOf(source);
  const lookUp = lookUpIn(format.holdsGlossary ? undefined : condition.glossary, assignment);
  const handout = assignment.segments.map(({ source }, index) => [
    ...(condition.handout[index] ?? []),
    ...lookUp(source),
  ]);
  const text = format.writeSource(assignment, { ...condition, handout });
  return { text, extension: format.extension, mediaType: format.mediaType };
}

/** Finds a glossary's entries in a segment by its source alone, so that they tell nothing of the reference. */
function lookUpIn(entries: HandoutTerm[] | undefined, { langs }: Assignment): (source: string) => HandoutTerm[] {
  if (!entries) return () => [];
  const glossary = new Glossary(entries, new Matcher(langs.source, "inflected"));
  return (text) => glossary.findIn(text).map(({ source, targets }) => ({ source, targets }));
}
