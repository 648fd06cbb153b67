/** WMT25's track 2 has a file for each year. They are joined to make one test set, or one output. */

import { Refusal } from "../base/refusal.ts";
import { FEWEST_SHARED, SAME } from "../base/repeated-handouts.ts";
import { count } from "../base/wording.ts";
import { decodeFile, type InputFile } from "./files/input-file.ts";
import { parseObject } from "./files/json.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { lineCounter } from "./files/lines.ts";

/** The last year in a file's own name, as in `full_data_2015.jsonl` or `system.2015.enzh.proper.jsonl`. */
const LAST_YEAR = /^(.*[._-])((?:19|20)\d\d)(\.[^/\\]*)$/s;

/** What is known of any test set without its files, even of one that was stored long ago. */
interface TestSetShape {
  /** The format of the test set's file, or of the source that teams get. */
  format: string;
  segments: number;
  documents: number;
  conditions: string[];
}

/**
 * Whether a test set is like WMT25's track 2, or an export of it: JSONL with a whole document on each line, and
 * `proper`.
 */
export function comesInYears({ format, segments, documents, conditions }: TestSetShape): boolean {
  return ["wmt25", "jsonl"].includes(format) && documents === segments && conditions.includes("proper");
}

/** Joins files of JSONL, references or outputs, in the order of the years in their names. */
export function joinYears(files: InputFile[], { limits = LIMITS }: { limits?: Limits } = {}): InputFile {
  if (files.length === 1) return files[0];
  const ordered = files.map((file) => ({ file, year: yearOf(file) })).sort((a, b) => a.year - b.year);
  const years = ordered.map(({ year }) => year).join("+");
  const name = ordered[0].file.name.replace(LAST_YEAR, `$1${years}$3`);
  const texts = ordered.map(({ file }) => `${withRepeatsOnce(decodeFile(file, limits).trimEnd(), limits)}\n`);
  const bytes = new TextEncoder().encode(texts.join(""));
  if (bytes.length > limits.fileBytes) {
    const message = `Together the years have ${count(bytes.length, "byte")}, and the limit is ${count(limits.fileBytes, "byte")}. Make a test set of fewer years.`;
    throw new Refusal({ code: "file_too_large", message, file: name });
  }
  let nextLine = 1;
  const parts = ordered.map(({ file }, index) => {
    const firstLine = nextLine;
    nextLine += lineCounter(texts[index])(texts[index].length) - 1;
    return { name: file.name, firstLine };
  });
  return { name, bytes, parts };
}

/** A year's glossary stands on each of its lines, and is most of the file. Lines without a repeat stay as they are. */
function withRepeatsOnce(text: string, limits: Limits): string {
  let before = new Map<string, string>();
  return text.replace(/[^\n]+/g, (line) => {
    const mayRepeat = line.length > FEWEST_SHARED && line.length <= limits.recordCharacters;
    const fields = (mayRepeat && parseObject(line)) || new Map<string, unknown>();
    const tables = fields.entries().filter(([, value]) => isLongTable(value));
    const own = new Map(tables.map(([key, table]) => [key, JSON.stringify(table)]));
    const repeated = [...own.keys()].filter((key) => own.get(key) === before.get(key));
    before = own;
    if (repeated.length === 0) return line;
    return JSON.stringify(Object.fromEntries([...fields, ...repeated.map((key) => [key, SAME])]));
  });
}

function isLongTable(value: unknown): boolean {
  return typeof value === "object" && Object.keys(value ?? {}).length >= FEWEST_SHARED;
}

/** The name that the years of one output share. */
export function withoutYear(name: string): string {
  return name.replace(LAST_YEAR, (_, before: string, _year, after: string) => before.slice(0, -1) + after);
}

function yearOf({ name }: InputFile): number {
  const year = LAST_YEAR.exec(name)?.[2];
  if (year) return Number(year);
  const message = "The name has no year, so the file has no place among the others. Add one, as in system.2015.jsonl.";
  throw new Refusal({ code: "unknown_name", message, file: name });
}
