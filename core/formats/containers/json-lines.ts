import type { z } from "zod";
import type { Reading } from "../reading.ts";
import { quote } from "../wording.ts";
import { checkLineEnds, firstLines, joinLines, linesOf, mostlyBeginsWith } from "./lines.ts";

export const JSON_LINES_FILE = { extension: "jsonl", mediaType: "application/jsonl; charset=utf-8" };

const SAMPLE_CHARACTERS = 100_000;
/** No format has more than a few, and a line of thousands would be slow to go through. */
const MOST_KEYS = 500;
const OBJECT_START = /^\{\s*["']/;

export interface JsonLine {
  /** By key, in lower case and without stray spaces. */
  fields: Map<string, unknown>;
  line: number;
}

export function isJsonLines(text: string): boolean {
  return mostlyBeginsWith(text, OBJECT_START);
}

/** The keys on the first lines, which tell one kind of JSONL from another. None if those lines do not parse. */
export function firstKeys({ text, limits }: Reading): string[] {
  const keys = new Set<string>();
  let parsed = 0;
  for (const line of firstLines(text)) {
    if (line.length > limits.recordCharacters) continue;
    for (const key of parseObject(line)?.keys() ?? []) keys.add(key);
    parsed += line.length;
    if (parsed > SAMPLE_CHARACTERS && keys.size > 0) break;
  }
  return [...keys];
}

export function* readJsonLines(reading: Reading): Generator<JsonLine> {
  checkLineEnds(reading);
  for (const { text: padded, line } of linesOf(reading.text)) {
    const text = padded.trim();
    if (!text) continue;
    reading.checkRecordLength(text.length, line);
    const fields = parseObject(text);
    if (fields) yield { fields, line };
    else reading.report("invalid_json", describeDamage(text), line);
  }
}

/** A misspelt key would otherwise lose a test set its terms without a word. */
export function warnOfOtherKeys(reading: Reading, { fields }: JsonLine, known: string[]): void {
  const other = fields.keys().find((key) => !known.includes(key));
  if (other !== undefined) reading.warn("unknown_key", `${quote(other)} is ignored. The keys are ${known.join(", ")}.`);
}

/** Reports each way in which a value departs from its shape. The shape's own messages say what was expected. */
export function parseField<Value>(
  reading: Reading,
  { fields, line }: { fields: Map<string, unknown>; line?: number },
  key: string,
  shape: z.ZodType<Value>,
): Value | undefined {
  const result = shape.safeParse(fields.get(key), { reportInput: true });
  for (const { path, input, message } of result.error?.issues ?? []) {
    const field = quote([key, ...path].join("."));
    const found = input === undefined ? "is missing" : input === null ? "is null" : "cannot be used";
    reading.report("invalid_field", `${field} ${found}. Give ${message}.`, line);
  }
  return result.data;
}

export function writeJsonLines(objects: object[]): string {
  // JSON allows these line breaks in a string, but many scripts would split the line at them.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return joinLines(objects.map((object) => JSON.stringify(object).replace(/[\u0085\u2028\u2029]/g, escaped)));
}

export function fieldsOf(object: object): JsonLine["fields"] {
  const fields: JsonLine["fields"] = new Map();
  const keys = Object.keys(object).slice(0, MOST_KEYS);
  for (const key of keys) fields.set(key.trim().toLowerCase(), Reflect.get(object, key));
  return fields;
}

export function parseObject(text: string): Map<string, unknown> | undefined {
  if (!text.startsWith("{")) return undefined;
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function describeDamage(text: string): string {
  return text.startsWith("{") && !/\},?$/.test(text)
    ? "The line is cut off, so it is not valid JSON. Write the file again in full, with each object on one line."
    : "The line is not a valid JSON object. Write each line with a JSON library, such as Python's json.dumps.";
}
