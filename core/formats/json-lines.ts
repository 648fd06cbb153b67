import type { z } from "zod";
import { joinLines, type Line, linesOf } from "./lines.ts";
import type { Reading } from "./reading.ts";
import { count, quote } from "./wording.ts";

export const JSON_LINES_FILE = { extension: "jsonl", mediaType: "application/jsonl; charset=utf-8" };

const SAMPLE_LINES = 9;
const SAMPLE_KEYS = 100;
const OBJECT_START = /^\{\s*["']/;

export interface JsonLine {
  /** By key, in lower case and without stray spaces. */
  fields: Map<string, unknown>;
  line: number;
}

/** Most of the first lines decide: one damaged line does not turn JSONL into text, nor one odd sentence the reverse. */
export function isJsonLines(text: string): boolean {
  const sample = [...filledLines(text).take(SAMPLE_LINES)];
  return sample.filter((line) => OBJECT_START.test(line.text)).length > sample.length / 2;
}

/** The keys on the first lines, which tell one kind of JSONL from another. Undefined if none of those lines parses. */
export function firstKeys({ text, limits }: Reading): string[] | undefined {
  const keys = new Set<string>();
  for (const line of filledLines(text).take(SAMPLE_LINES)) {
    if (line.text.length > limits.jsonLineCharacters) continue;
    const fields = parseObject(line.text);
    for (const key of fields?.keys().take(SAMPLE_KEYS) ?? []) keys.add(key);
  }
  return keys.size > 0 ? [...keys] : undefined;
}

export function* readJsonLines(reading: Reading): Generator<JsonLine> {
  const longest = reading.limits.jsonLineCharacters;
  for (const { text, line } of filledLines(reading.text)) {
    if (text.length > longest) {
      const message = `The line passes the limit of ${count(longest, "character")}. Put each segment on a line of its own.`;
      reading.refuse("line_too_long", message, line);
    }
    const fields = parseObject(text);
    if (fields) yield { fields, line };
    else reading.report("invalid_json", describeDamage(text), line);
  }
}

/** Reports each way in which a value departs from its shape. The shape's own messages say what was expected. */
export function parseField<Value>(
  reading: Reading,
  { fields, line }: JsonLine,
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

function* filledLines(text: string): Generator<Line> {
  for (const line of linesOf(text)) {
    const trimmed = line.text.trim();
    if (trimmed) yield { text: trimmed, line: line.line };
  }
}

function parseObject(text: string): Map<string, unknown> | undefined {
  if (!text.startsWith("{")) return undefined;
  try {
    return new Map(Object.entries(JSON.parse(text)).map(([key, value]) => [key.trim().toLowerCase(), value]));
  } catch {
    return undefined;
  }
}

function describeDamage(text: string): string {
  return text.startsWith("{") && !/\},?$/.test(text)
    ? "The line is cut off, so it is not valid JSON. Write the file again in full, with each object on one line."
    : "The line is not a valid JSON object. Write each line with a JSON library, such as Python's json.dumps.";
}
