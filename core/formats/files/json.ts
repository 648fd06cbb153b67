/** Reads a file that is one JSON value or has one on each line, and checks the fields that it gives. */
import * as z from "zod";
import { once } from "../../base/once.ts";
import { count, quote } from "../../base/wording.ts";
import { firstLines, joinLines, lineCounter, linesOf, mostlyBeginsWith } from "./lines.ts";
import type { Reading } from "./reading.ts";

const DEEPEST = 64;
/**
 * An array or an object counts as this many values towards the limit, since it takes more memory than a plain value.
 */
const VALUES_A_CONTAINER = 2;

/** A bracket alone does not show JSON, since a table's first term may begin with one, as "{0} files" does. */
export const JSON_START = /^\s*(?:\{\s*(?:["'}]|$)|\[\s*[[{"\]])/;
/** A chat model puts JSON between two lines of backticks, and a script may write comments above it. */
const WRAPPER = /^\s*(?:(?:```|~~~)[^\n]*\n|(?:\/\/[^\n]*\n\s*){1,20})/;

/** Refuses JSON that stands in a code fence or under a comment, which would otherwise pass for text or a table. */
export function refuseWrappedJson(reading: Reading): void {
  const { text } = reading;
  const [wrapper] = WRAPPER.exec(text) ?? [];
  if (!wrapper || !JSON_START.test(text.slice(wrapper.length))) return;
  const message = wrapper.trimStart().startsWith("//")
    ? "The JSON stands under a comment. Remove the lines that begin with //."
    : "The JSON stands in a Markdown code fence. Remove the fence's first and last lines, and keep what is between them.";
  reading.refuse("invalid_json", message, lineCounter(text)(text.search(/\S/)));
}

/** The value of a file that is one JSON text. */
export function readJson(reading: Reading): unknown {
  const { text } = reading;
  const isClosed = measure(reading);
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const offset = position === undefined ? undefined : Number(position) + text.search(/\S/);
    const message = isClosed
      ? "The file is not valid JSON. Write it with a JSON library, such as Python's json.dump."
      : "The file is cut off, or lacks a quote or a bracket, so it is not valid JSON. Write it again in full.";
    return reading.refuse("invalid_json", message, offset && lineCounter(text)(offset));
  }
}

/** Refuses JSON that would take many times its size once parsed. Tells whether everything that opens is closed. */
function measure(reading: Reading): boolean {
  const { text, limits } = reading;
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === ",") values++;
    else if (character === "]" || character === "}") depth--;
    else if (character === "[" || character === "{") {
      values += VALUES_A_CONTAINER;
      if (++depth > DEEPEST) {
        const message = `The JSON is nested more than ${DEEPEST} deep. Check that it is the right file.`;
        reading.refuse("too_deep", message, lineCounter(text)(at));
      }
    }
  }
  if (values > limits.jsonValues) {
    const message = `The JSON passes the limit of ${count(limits.jsonValues, "value")}. Check that it is the right file.`;
    reading.refuse("too_many_values", message);
  }
  return depth === 0 && !inString;
}

// JSON Lines

export const JSON_LINES_FILE = { extension: "jsonl", mediaType: "application/jsonl; charset=utf-8" };

const SAMPLE_CHARACTERS = 100_000;
/** A line may have this many keys. No format has more than a few, and thousands would be slow to go through. */
const MOST_KEYS = 500;
const OBJECT_START = /^\{\s*["']/;

export interface JsonLine {
  /** The keys are in lower case and trimmed. */
  fields: Map<string, unknown>;
  line: number;
}

export function isJsonLines(text: string): boolean {
  return mostlyBeginsWith(text, OBJECT_START);
}

/** The keys on the first lines, which tell one kind of JSONL from another. The list is empty if no line parses. */
export const firstKeys = once(({ text, limits }: Reading): string[] => {
  const keys = new Set<string>();
  let parsed = 0;
  for (const line of firstLines(text)) {
    if (line.length > limits.recordCharacters) continue;
    for (const key of parseObject(line)?.keys() ?? []) keys.add(key);
    parsed += line.length;
    if (parsed > SAMPLE_CHARACTERS && keys.size > 0) break;
  }
  return [...keys];
});

export function* readJsonLines(reading: Reading): Generator<JsonLine> {
  reading.checkLineEnds();
  for (const { text: padded, line } of linesOf(reading.text)) {
    const text = padded.trim();
    if (!text) continue;
    reading.checkRecordLength(text.length, line);
    const fields = parseObject(text);
    if (fields) yield { fields, line };
    else reading.report("invalid_json", describeDamage(text), line);
  }
}

/** Warns of keys that are not read, since a misspelt one would otherwise lose a test set's terms unnoticed. */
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

// In the shapes below, each message finishes a sentence of `parseField` that begins with "Give".

/** Tools that export tables write null for a cell that is empty. */
export function optional<Value>(shape: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return shape.nullish().transform((value) => value ?? undefined);
}

export const textField = z.string("a string");

export const filledField = z.string("a string").regex(/\S/, "a string that is not blank");

export const nameField = z
  .union([filledField, z.int()], "a string or a whole number")
  .transform((name) => String(name).trim());

export const translationField = z.string('the translation as a string, or "" to leave the segment empty');

/** Stops at the first bad item, because zod would describe every one, however many. */
export function listOf<Item>(item: z.ZodType<Item>, expected: string, fewest = 0): z.ZodType<Item[]> {
  return z
    .array(z.unknown(), expected)
    .min(fewest, expected)
    .transform((values, context) => {
      const items: Item[] = [];
      for (const [index, value] of values.entries()) {
        const result = item.safeParse(value, { reportInput: true });
        if (result.success) {
          items.push(result.data);
          continue;
        }
        for (const { message, input, path } of result.error.issues) {
          context.issues.push({ code: "custom", message, input, path: [index, ...path] });
        }
        break;
      }
      // Copy the list to save memory: after a push, V8 keeps room for 16 more items, and most lists here have one.
      return items.slice();
    });
}
