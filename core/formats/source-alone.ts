/** Makes a test set of a source that has no references, with the terms that its file holds. */
import { isGlossary } from "../terms/handout-check.ts";
import type { Reading } from "./files/reading.ts";
import { joinTextFiles, readTextFile } from "./parallel-files.ts";
import type { FileSegment, ParsedTestSet } from "./segments/format.ts";
import { withHandoutDue } from "./segments/rows.ts";
import { formatOf } from "./texts/registry.ts";
import { hasTermTags, withoutTermTags } from "./texts/tagged-text.ts";

/** A file in a format that can hold a whole test set is read as one, with any references that it has. */
export function readSourceFile(reading: Reading): ParsedTestSet {
  return formatOf(reading).readTestSet?.(reading) ?? readSourceAlone(reading);
}

/** The file is in a format that holds one text. */
function readSourceAlone(reading: Reading): ParsedTestSet {
  const file = readTextFile(reading, "source");
  const isTagged = hasTermTags(reading);
  const entries = file.entries.map((entry) => (isTagged ? withoutTermTags(reading, entry) : withHandoutTagged(entry)));
  const testSet = joinTextFiles([{ ...file, entries }]);
  if (!entries.some(({ handout }) => handout)) return withHandoutDue(testSet);
  return { testSet, glossaries: entries.map(({ handout = [] }) => handout) };
}

/** A hand-out is due as it is listed, unless it is a glossary, whose terms have yet to be looked for. */
function withHandoutTagged(entry: FileSegment): FileSegment {
  const { handout, ...rest } = entry;
  return handout && !isGlossary(handout, entry.text) ? { ...rest, tags: handout } : entry;
}
