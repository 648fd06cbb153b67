import { z } from "zod";
import { sameLanguage } from "../../languages.ts";
import type { Condition, HandoutTerm, Source } from "../../test-set.ts";
import { textField } from "../containers/json-fields.ts";
import {
  firstKeys,
  isJsonLines,
  JSON_LINES_FILE,
  type JsonLine,
  parseField,
  readJsonLines,
  warnOfOtherKeys,
  writeJsonLines,
} from "../containers/json-lines.ts";
import type { Format, Row } from "../format.ts";
import { readJsonOutput } from "../json-output.ts";
import type { Reading } from "../reading.ts";
import { listSome, quote } from "../wording.ts";

const CONDITIONS = ["proper", "random", "noterm"];

// `z.record` would drop a term named `__proto__`.
const termTable = z
  .custom<object>(
    (value) => typeof value === "object" && !Array.isArray(value),
    "an object of source terms and their targets",
  )
  .nullish()
  .transform((table): [string, unknown][] => Object.entries(table ?? {}));

/** The format of the WMT25 terminology task. It has no ids and no documents. */
export const wmt25Jsonl: Format<"wmt25"> = {
  name: "wmt25",
  title: "WMT25 JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries(reading) {
    const keys = firstKeys(reading);
    const { source, target } = reading.langs;
    return readJsonOutput(reading, { source: keyOf(keys, source), translation: keyOf(keys, target) });
  },
  readRows,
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

function* readRows(reading: Reading): Generator<Row> {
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
    const handouts = new Map(names.map((name) => [name, readTerms(reading, json, name)]));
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

function readTerms(reading: Reading, json: JsonLine, condition: string): HandoutTerm[] {
  const terms: HandoutTerm[] = [];
  for (const [source, target] of parseField(reading, json, condition, termTable) ?? []) {
    if (Array.isArray(target)) {
      const message = `"${condition}" lists several targets for a term, as the glossaries of track 2 do. Only track 1 can be read: give each term one target, or use Termboard JSONL.`;
      reading.refuse("unsupported_format", message, json.line);
    }
    if (typeof target === "string" && source.trim() && target.trim()) {
      terms.push({ source, targets: [target] });
    } else {
      const message = `The term ${quote(source)} in "${condition}" lacks its source or its target. Give both as strings that are not blank.`;
      reading.report("invalid_term", message, json.line);
    }
  }
  return terms;
}

function writeSource({ langs, segments }: Source, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ source }, index) => ({ [langs.source]: source, terms: tableOf(handout[index]) })),
  );
}

/** One target is a string, as in track 1, and several are a list, as in track 2. */
function tableOf(terms: HandoutTerm[]): Record<string, string | string[]> {
  return Object.fromEntries(
    Array.from(
      Map.groupBy(terms, ({ source }) => source),
      ([source, repeats]) => {
        const targets = [...new Set(repeats.flatMap((term) => term.targets))];
        return [source, targets.length === 1 ? targets[0] : targets];
      },
    ),
  );
}
