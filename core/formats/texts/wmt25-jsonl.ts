import * as z from "zod";
import { SAME } from "../../base/repeated-handouts.ts";
import { type Condition, type HandoutTerm, type Side, tagOf } from "../../base/test-set.ts";
import { listSome, quote } from "../../base/wording.ts";
import { sameLanguage } from "../../language/codes.ts";
import {
  firstKeys,
  isJsonLines,
  JSON_LINES_FILE,
  parseField,
  readJsonLines,
  textField,
  warnOfOtherKeys,
  writeJsonLines,
} from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import type { FullSource, ParsedTestSet, Row, WritableFormat } from "../segments/format.ts";
import { collectRows, formsOf, testSetOf } from "../segments/rows.ts";
import { readEntry, tableOf } from "../terms/entries.ts";
import { HandoutLines, readJsonOutput } from "./jsonl.ts";

const CONDITIONS = ["proper", "random", "noterm"];

// `z.record` would drop a term named `__proto__`.
const termTable = z
  .custom<object | typeof SAME>(
    (value) => value === SAME || (typeof value === "object" && !Array.isArray(value)),
    "an object of source terms and their targets",
  )
  .nullish()
  .transform((table): [string, unknown][] | typeof SAME => (table === SAME ? table : Object.entries(table ?? {})));

/**
 * The format of the WMT25 terminology task. It has no ids. A line is a sentence in track 1, and a document in track 2.
 */
export const wmt25Jsonl: WritableFormat<"wmt25"> = {
  name: "wmt25",
  title: "WMT25 JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries(reading) {
    const keys = firstKeys(reading);
    const [source, translation] = keysOf(reading, keys);
    return readJsonOutput(reading, { source, translation });
  },
  readTestSet,
  writeSource,
};

function recognises(reading: Reading): boolean {
  const { source, target } = reading.langs;
  const isOwn = (key: string): boolean => key === "proper" || sameLanguage(key, source) || sameLanguage(key, target);
  return isJsonLines(reading.text) && firstKeys(reading).some(isOwn);
}

/** How the file spells the codes of the two languages. */
function keysOf({ langs, languages }: Reading, keys: string[]): [source: string, target: string] {
  const keyOf = (side: Side): string => {
    const picked = languages[side].pick(keys, (key) => key);
    return picked.find((key) => key === tagOf(langs, side)) ?? picked[0] ?? tagOf(langs, side);
  };
  const found: [string, string] = [keyOf("source"), keyOf("target")];
  languages.target.refuseIfOnlySiblings();
  return found;
}

function readTestSet(reading: Reading): ParsedTestSet {
  if (isDownloadedSource(reading)) return readDownloadedSource(reading);
  const track = { hasGlossaries: false };
  const rows = collectRows(reading, readRows(reading, track));
  const properOf = (index: number): HandoutTerm[] => rows[index].handouts?.get("proper") ?? [];
  if (track.hasGlossaries) {
    // In track 2, each row is a document, and `proper` is a glossary that has yet to be looked for in it.
    const documents = testSetOf(
      reading,
      rows.map((row, index) => ({ ...row, doc: String(index + 1) })),
    );
    return { testSet: documents, glossaries: rows.map((_, index) => properOf(index)) };
  }
  const sentences = rows.map((row, index) => {
    reading.tally("termForms", formsOf(properOf(index)), row.line);
    // The terms are copied, so that a form that is later added to an annotation never reaches the hand-out.
    return { ...row, terms: properOf(index).map(({ source, targets }) => ({ source, targets: [...targets] })) };
  });
  return { testSet: testSetOf(reading, sentences) };
}

function isDownloadedSource(reading: Reading): boolean {
  const keys = firstKeys(reading);
  const sourceKey = keysOf(reading, keys)[0];
  return keys.includes(sourceKey) && keys.every((key) => key === sourceKey || key === "terms");
}

/** A line's `terms` name each term once, however often it stands there, so they are looked for as a glossary's are. */
function readDownloadedSource(reading: Reading): ParsedTestSet {
  const sourceKey = keysOf(reading, firstKeys(reading))[0];
  const handoutLines = new HandoutLines(reading);
  const glossaries: HandoutTerm[][] = [];
  const rows = readJsonLines(reading).map((json): Row => {
    const { line } = json;
    warnOfOtherKeys(reading, json, [sourceKey, "terms"]);
    const table = parseField(reading, json, "terms", termTable) ?? [];
    glossaries.push(
      handoutLines.read("terms", table, line, (entries) =>
        entries.flatMap(([source, target]) => readEntry(reading, source, target, line)),
      ),
    );
    return { line, source: parseField(reading, json, sourceKey, textField) ?? "", references: [], terms: [] };
  });
  return { testSet: testSetOf(reading, collectRows(reading, rows)), glossaries };
}

/** A list of targets anywhere in `proper` is what marks track 2. */
function* readRows(reading: Reading, track: { hasGlossaries: boolean }): Generator<Row> {
  const keys = firstKeys(reading);
  const [sourceKey, targetKey] = keysOf(reading, keys);
  const lacksReferences = keys.every((key) => key === sourceKey || CONDITIONS.includes(key));
  if (!keys.includes(sourceKey) || !(lacksReferences || keys.includes(targetKey))) {
    reading.refuse(
      "wrong_language",
      `A line needs the source under "${sourceKey}" and the reference under "${targetKey}", but the keys are ${listSome(keys.map(quote))}. Check the language pair, and that the file has the references.`,
    );
  }
  const handoutLines = new HandoutLines(reading);
  for (const json of readJsonLines(reading)) {
    warnOfOtherKeys(reading, json, [sourceKey, targetKey, ...CONDITIONS]);
    const names = CONDITIONS.filter((name) => keys.includes(name) || json.fields.has(name));
    const handouts = new Map<string, HandoutTerm[]>();
    for (const name of names) {
      const table = parseField(reading, json, name, termTable) ?? [];
      const terms = handoutLines.read(name, table, json.line, (entries) => {
        track.hasGlossaries ||=
          name === "proper" && entries.some(([, target]) => Array.isArray(target) && target.length > 0);
        return entries.flatMap(([source, target]) => readEntry(reading, source, target, json.line));
      });
      handouts.set(name, terms);
    }
    yield {
      line: json.line,
      source: parseField(reading, json, sourceKey, textField) ?? "",
      references: lacksReferences ? [] : [parseField(reading, json, targetKey, textField) ?? ""],
      terms: [],
      handouts,
    };
  }
}

function writeSource({ langs, segments }: FullSource, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ source }, index) => ({ [langs.source]: source, terms: tableOf(handout[index]) })),
  );
}
