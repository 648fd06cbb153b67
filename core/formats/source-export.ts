import { Refusal } from "../refusal.ts";
import type { Condition, Source } from "../test-set.ts";
import { FORMATS } from "./registry.ts";
import { quote } from "./wording.ts";

export type SourceFormat = (typeof FORMATS)[number]["name"];

export const SOURCE_FORMATS: SourceFormat[] = FORMATS.map(({ name }) => name);

export interface SourceFile {
  text: string;
  /** Without the dot. */
  extension: string;
  mediaType: string;
}

/** The file that a team translates, with the hand-out of its condition where the format has room for one. */
export function writeSource(source: Source, condition: Condition, formatName: SourceFormat): SourceFile {
  const format = FORMATS.find(({ name }) => name === formatName);
  if (!format) {
    const message = `There is no format ${quote(formatName)}. Choose one of these: ${SOURCE_FORMATS.join(", ")}.`;
    throw new Refusal({ code: "unknown_format", message });
  }
  return { text: format.writeSource(source, condition), extension: format.extension, mediaType: format.mediaType };
}
