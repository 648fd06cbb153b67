import * as z from "zod";
import { sameLanguage } from "../../languages.ts";
import type { Matching } from "../../terms/form-index.ts";
import type { Condition, HandoutTerm } from "../../test-set.ts";
import { textField } from "../containers/json-fields.ts";
import {
  firstKeys,
  isJsonLines,
  JSON_LINES_FILE,
  parseField,
  readJsonLines,
  warnOfOtherKeys,
  writeJsonLines,
} from "../containers/json-lines.ts";
import type { Assignment, Draft, Row, WritableFormat } from "../format.ts";
import { tableOf } from "../handout-table.ts";
import { readJsonOutput } from "../json-output.ts";
import type { Reading } from "../reading.ts";
import { collectRows, testSetOf } from "../segments/rows.ts";
import { listSome, quote } from "../wording.ts";
import { annotateDocuments } from "./documents.ts";

const CONDITIONS = ["proper", "random", "noterm"];

// `z.record` would drop a term named `__proto__`.
const termTable = z
  .custom<object>(
    (value) => typeof value === "object" && !Array.isArray(value),
    "an object of source terms and their targets",
  )
  .nullish()
  .transform((table): [string, unknown][] => Object.entries(table ?? {}));

/** The format of the WMT25 terminology task. It has no ids. A line is a sentence in track 1, and a document in track 2. */
export const wmt25Jsonl: WritableFormat<"wmt25"> = {
  name: "wmt25",
  title: "WMT25 JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries(reading) {
    const keys = firstKeys(reading);
    const { source, target } = reading.langs;
    return readJsonOutput(reading, { source: keyOf(keys, source), translation: keyOf(keys, target) });
  },
  readTestSet,
  writeSource,
};

function recognises(reading: Reading): boolean {
  const { source, target } = reading.langs;
  const isOwn = (key: string): boolean => key === "proper" || sameLanguage(key, source) || sameLanguage(key, target);
  return isJsonLines(reading.text) && firstKeys(reading).some(isOwn);
}

/** How the file spells a language's code. */
function keyOf(keys: string[], language: string): string {
  return keys.includes(language) ? language : (keys.find((key) => sameLanguage(key, language)) ?? language);
}

function readTestSet(reading: Reading, matching: Matching): Draft {
  const track = { hasGlossaries: false };
  const rows = collectRows(reading, readRows(reading, track));
  return track.hasGlossaries ? annotateDocuments(reading, rows, matching) : { testSet: testSetOf(reading, rows) };
}

/** A list of targets anywhere in `proper` is what marks track 2. */
function* readRows(reading: Reading, track: { hasGlossaries: boolean }): Generator<Row> {
  const keys = firstKeys(reading);
  const [sourceKey, targetKey] = [keyOf(keys, reading.langs.source), keyOf(keys, reading.langs.target)];
  if (!keys.includes(sourceKey) || !keys.includes(targetKey)) {
    reading.refuse(
      "wrong_language",
      `A line needs the source under "${sourceKey}" and the reference under "${targetKey}", but the keys are ${listSome(keys.map(quote))}. Check the language pair, and that the file has the references.`,
    );
  }
  for (const json of readJsonLines(reading)) {
    warnOfOtherKeys(reading, json, [sourceKey, targetKey, ...CONDITIONS]);
    const names = CONDITIONS.filter((name) => keys.includes(name) || json.fields.has(name));
    const handouts = new Map<string, HandoutTerm[]>();
    for (const name of names) {
      const table = parseField(reading, json, name, termTable) ?? [];
      track.hasGlossaries ||= name === "proper" && table.some(([, targets]) => Array.isArray(targets));
      handouts.set(name, readTerms(reading, table, name, json.line));
    }
    yield {
      line: json.line,
      source: parseField(reading, json, sourceKey, textField) ?? "",
      references: [parseField(reading, json, targetKey, textField) ?? ""],
      // Copied, so that a form that is later added to an annotation never reaches the hand-out.
      terms: (handouts.get("proper") ?? []).map(({ source, targets }) => ({ source, targets: [...targets] })),
      handouts,
    };
  }
}

function readTerms(reading: Reading, table: [string, unknown][], condition: string, line: number): HandoutTerm[] {
  return table.flatMap(([source, value]) => {
    const targets: unknown[] = [value].flat();
    if (isFilled(source) && targets.length > 0 && targets.every(isFilled)) return { source, targets };
    const message = `The term ${quote(source)} in "${condition}" lacks its source or its target. Give both as strings that are not blank.`;
    reading.report("invalid_term", message, line);
    return [];
  });
}

function isFilled(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

function writeSource({ langs, segments }: Assignment, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ source }, index) => ({ [langs.source]: source, terms: tableOf(handout[index]) })),
  );
}
