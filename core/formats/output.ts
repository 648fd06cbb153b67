import type { Warning } from "../base/refusal.ts";
import type { Source } from "../base/test-set.ts";
import type { InputFile } from "./files/input-file.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { Reading } from "./files/reading.ts";
import { align } from "./segments/alignment.ts";
import { collectEntries } from "./segments/checks.ts";
import { fullSourceOf } from "./segments/format.ts";
import { scoredOnly } from "./segments/rows.ts";
import { outputWarnings } from "./segments/warnings.ts";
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
export function readOutput(
  file: InputFile,
  source: Source,
  { limits = LIMITS, encoding }: OutputOptions = {},
): OutputRead {
  const reading = new Reading(file, source.langs, limits, encoding);
  const format = formatOf(reading);
  const fullSource = fullSourceOf(source);
  const { segments } = fullSource;
  const entries = collectEntries(
    reading,
    format.readEntries(reading, "output", fullSource),
    limits.translationCharacters,
  );
  const lines = align(reading, entries, { name: "the test set", segments }).map(({ text }) => text);
  const warnings = [...reading.warnings, ...outputWarnings(lines, segments)];
  return { lines: scoredOnly(lines, source), format: format.name, warnings };
}
