/** Makes a test set of a source that has no references, with the terms that its file holds. */
import type { Reading } from "./files/reading.ts";
import { joinTextFiles, readTextFile } from "./parallel-files.ts";
import type { ParsedTestSet } from "./segments/format.ts";
import { withHandoutDue } from "./segments/rows.ts";
import { hasTermTags, withoutTermTags } from "./texts/tagged-text.ts";

/** The file is in a format that holds one text. */
export function readSourceAlone(reading: Reading): ParsedTestSet {
  const file = readTextFile(reading, "source");
  const entries = hasTermTags(reading) ? file.entries.map((entry) => withoutTermTags(reading, entry)) : file.entries;
  const testSet = joinTextFiles([{ ...file, entries }]);
  if (!entries.some(({ glossary }) => glossary)) return withHandoutDue(testSet);
  return { testSet, glossaries: entries.map(({ glossary = [] }) => glossary) };
}
