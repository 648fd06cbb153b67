/** What Termboard's JSONL and WMT25's share: how an output is read, and how repeated hand-outs are. */
import { FEWEST_SHARED, SAME } from "../../base/repeated-handouts.ts";
import type { HandoutTerm } from "../../base/test-set.ts";
import { listSome, quote } from "../../base/wording.ts";
import {
  firstKeys,
  nameField,
  optional,
  parseField,
  readJsonLines,
  textField,
  translationField,
} from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import type { FileSegment } from "../segments/format.ts";
import { formsOf } from "../segments/rows.ts";

const optionalText = optional(textField);
const optionalName = optional(nameField);

/** The keys under which a line of an output has each thing. */
interface OutputKeys {
  translation: string;
  source: string;
  id?: string;
  doc?: string;
}

/** Reads an output in any kind of JSONL. */
export function* readJsonOutput(reading: Reading, keys: OutputKeys): Generator<FileSegment> {
  const present = firstKeys(reading);
  if (present.length > 0 && !present.includes(keys.translation)) {
    reading.refuse(
      "source_as_output",
      `The first lines have no "${keys.translation}", only ${listSome(present.map(quote))}. This is the source, or an output for another language. Put each line's translation under "${keys.translation}".`,
    );
  }
  for (const json of readJsonLines(reading)) {
    // Any string is valid, so zod is called only to describe a value that is not a string.
    const text = json.fields.get(keys.translation);
    const source = json.fields.get(keys.source);
    yield {
      line: json.line,
      text: typeof text === "string" ? text : (parseField(reading, json, keys.translation, translationField) ?? ""),
      source: typeof source === "string" ? source : parseField(reading, json, keys.source, optionalText),
      id: keys.id && parseField(reading, json, keys.id, optionalName),
      doc: keys.doc && parseField(reading, json, keys.doc, optionalName),
    };
  }
}

/** Reads the hand-outs of a file line by line. One that repeats the line before is read, held and counted once. */
export class HandoutLines {
  readonly #reading: Reading;
  /** This has the last hand-out of each condition. `json` is kept only for a long one. */
  readonly #last = new Map<string, { json?: string; terms: HandoutTerm[] }>();

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  /** `parse` is called only for entries that are new. */
  read<Item>(
    condition: string,
    entries: Item[] | typeof SAME,
    line: number,
    parse: (entries: Item[]) => HandoutTerm[],
  ): HandoutTerm[] {
    const last = this.#last.get(condition);
    if (entries === SAME) {
      const message = `The terms of ${quote(condition)} are "${SAME}", but no line before has any. List them here.`;
      if (!last) this.#reading.report("invalid_field", message, line);
      // A short list is stored again for each line, so each repeat counts towards the limit.
      else if (last.terms.length < FEWEST_SHARED) this.#reading.tally("termForms", formsOf(last.terms), line);
      return last?.terms ?? [];
    }
    const json = entries.length >= FEWEST_SHARED ? JSON.stringify(entries) : undefined;
    if (json !== undefined && json === last?.json) return last.terms;
    const terms = parse(entries);
    this.#reading.tally("termForms", formsOf(terms), line);
    this.#last.set(condition, { json, terms });
    return terms;
  }
}
