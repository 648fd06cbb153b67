import { packCondition } from "../base/repeated-handouts.ts";
import { allSegments, type Condition, DEFAULT_CONDITION, type HandoutTerm, type TestSet } from "../base/test-set.ts";
import { sameLanguage } from "../language/codes.ts";
import { firstKeys, isJsonLines, JSON_LINES_FILE, writeJsonLines } from "./containers/json-lines.ts";
import type { Assignment, WritableFormat } from "./format.ts";
import { readJsonOutput } from "./json-output.ts";
import type { Reading } from "./reading.ts";
import { readJsonlTestSet } from "./termboard/test-set.ts";

/** A glossary is spread over the first lines, so that none of them passes the limit on a line. */
const ENTRIES_A_LINE = 1000;

/** Termboard's own format, which can hold everything that a test set has. */
export const termboardJsonl: WritableFormat<"jsonl"> = {
  name: "jsonl",
  title: "Termboard JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries: (reading) =>
    readJsonOutput(reading, { translation: "translation", source: "source", id: "id", doc: "doc" }),
  readTestSet: (reading) => ({ testSet: readJsonlTestSet(reading) }),
  writeSource,
};

/** Reading the result gives the same test set back. */
export function writeTestSet(testSet: TestSet): string {
  const { conditions, paragraphDelimiter } = testSet;
  const segments = allSegments(testSet);
  const declared = conditions.some(
    ({ name, handout, glossary }) => name !== DEFAULT_CONDITION || glossary || handout.some((terms) => terms.length),
  );
  const packed = conditions.map(packCondition);
  const conditionsAt = (index: number): object[] =>
    packed.map(({ name, handout, glossary = [] }) => ({
      name,
      terms: handout[index],
      glossary: shareOf(glossary, index, segments.length),
    }));
  return writeJsonLines(
    segments.map((segment, index) => ({
      id: segment.id,
      doc: segment.doc,
      source: segment.source,
      ...("references" in segment ? { references: segment.references, terms: segment.terms } : { scored: false }),
      conditions: declared ? conditionsAt(index) : undefined,
      delimiter: index === 0 ? paragraphDelimiter : undefined,
    })),
  );
}

function shareOf(glossary: HandoutTerm[], line: number, lines: number): HandoutTerm[] | undefined {
  const size = Math.max(ENTRIES_A_LINE, Math.ceil(glossary.length / lines));
  return line * size < glossary.length ? glossary.slice(line * size, (line + 1) * size) : undefined;
}

function recognises(reading: Reading): boolean {
  if (!isJsonLines(reading.text)) return false;
  const keys = firstKeys(reading);
  // With no line to go by, any JSONL reader will do to say what is wrong with them.
  if (keys.length === 0) return true;
  // Here "id" is not Indonesian.
  const hasTargetKey = keys.some((key) => key !== "id" && sameLanguage(key, reading.langs.target));
  return keys.includes("references") || (!hasTargetKey && (keys.includes("source") || keys.includes("translation")));
}

function writeSource({ segments }: Assignment, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ id, doc, source }, index) => ({
      id,
      doc,
      source,
      terms: handout[index].map(({ source, targets }) => ({ source, targets })),
    })),
  );
}
