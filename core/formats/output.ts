import type { Warning } from "../refusal.ts";
import type { Source } from "../test-set.ts";
import type { InputFile } from "./input-file.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { Reading } from "./reading.ts";
import { formatOf } from "./registry.ts";
import { align } from "./segments/alignment.ts";
import { collectEntries } from "./segments/segment-checks.ts";
import { outputWarnings } from "./segments/text-warnings.ts";

export interface OutputRead {
  /** A translation for each segment of the source, in its order. */
  lines: string[];
  format: string;
  warnings: Warning[];
}

/** It is given the source alone, so neither a refusal nor a warning can depend on anything hidden. */
export function readOutput(file: InputFile, source: Source, { limits = LIMITS }: { limits?: Limits } = {}): OutputRead {
  const reading = new Reading(file, source.langs, limits);
  const format = formatOf(reading);
  const entries = collectEntries(reading, format.readEntries(reading, "output"));
  const lines = align(reading, entries, { name: "the test set", segments: source.segments }).map(({ text }) => text);
  return { lines, format: format.name, warnings: [...reading.warnings, ...outputWarnings(lines, source.segments)] };
}
