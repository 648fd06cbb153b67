import type { Warning } from "../base/refusal.ts";
import { allSegments, type Source } from "../base/test-set.ts";
import type { Translation } from "../terms/handout-check.ts";
import type { InputFile } from "./files/input-file.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { Reading } from "./files/reading.ts";
import { align } from "./segments/alignment.ts";
import { collectEntries } from "./segments/checks.ts";
import { type FileSegment, fullSourceOf } from "./segments/format.ts";
import { checkTags } from "./segments/leftover-tags.ts";
import { checkLength, lengthOf } from "./segments/length.ts";
import { checkOrder } from "./segments/misalignment.ts";
import { scoredOnly } from "./segments/rows.ts";
import { languageWarnings, outputWarnings } from "./segments/warnings.ts";
import { formatOf } from "./texts/registry.ts";

export interface OutputRead {
  /** A translation for each scored segment of the source, in its order. */
  lines: string[];
  format: string;
  warnings: Warning[];
}

export interface OutputOptions {
  limits?: Limits;
  /** A name that `TextDecoder` knows. The default is UTF-8. */
  encoding?: string;
}

/** Reads an output. It is given the source alone, so neither a refusal nor a warning can depend on anything hidden. */
export function readOutput(file: InputFile, source: Source, options: OutputOptions = {}): OutputRead {
  const { reading, entries, format } = readAligned(file, source, options);
  const segments = allSegments(source);
  const [lines, sources] = [entries.map(({ text }) => text), segments.map(({ source }) => source)];
  const lengths = { translations: lines.map(lengthOf), sources: sources.map(lengthOf) };
  checkLength(reading, entries, lengths);
  checkTags(reading, entries, sources);
  checkOrder(reading, entries, sources, lengths);
  return {
    lines: scoredOnly(lines, source),
    format,
    warnings: [...reading.warnings, ...languageWarnings(lines, source.langs), ...outputWarnings(lines, segments)],
  };
}

/** Gives a translation for every segment, scored or not, with the place where its author would look for it. */
export function readTranslations(file: InputFile, source: Source, options: OutputOptions = {}): Translation[] {
  return readAligned(file, source, options).entries.map(({ text, line }) => {
    if (line === undefined) return { text };
    const part = file.parts?.findLast(({ firstLine }) => firstLine <= line);
    return part ? { text, file: part.name, line: line - part.firstLine + 1 } : { text, line };
  });
}

function readAligned(
  file: InputFile,
  source: Source,
  { limits = LIMITS, encoding }: OutputOptions,
): { reading: Reading; entries: FileSegment[]; format: string } {
  const reading = new Reading(file, source.langs, limits, encoding);
  const format = formatOf(reading);
  const fullSource = fullSourceOf(source);
  const { segments } = fullSource;
  const entries = collectEntries(
    reading,
    format.readEntries(reading, "output", fullSource),
    limits.translationCharacters,
  );
  const aligned = align(reading, entries, { name: "the test set", segments });
  return { reading, entries: aligned, format: format.name };
}
