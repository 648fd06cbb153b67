import { nameField, optional, textField, translationField } from "./containers/json-fields.ts";
import { firstKeys, parseField, readJsonLines } from "./containers/json-lines.ts";
import type { Entry } from "./format.ts";
import type { Reading } from "./reading.ts";
import { listSome, quote } from "./wording.ts";

const optionalText = optional(textField);
const optionalName = optional(nameField);

/** The keys under which a line of an output has each thing. */
export interface OutputKeys {
  translation: string;
  source: string;
  id?: string;
  doc?: string;
}

/** Reads an output in any kind of JSONL. */
export function* readJsonOutput(reading: Reading, keys: OutputKeys): Generator<Entry> {
  const present = firstKeys(reading);
  if (present.length > 0 && !present.includes(keys.translation)) {
    reading.refuse(
      "source_as_output",
      `The first lines have no "${keys.translation}", only ${listSome(present.map(quote))}. This is the source, or an output for another language. Put each line's translation under "${keys.translation}".`,
    );
  }
  for (const json of readJsonLines(reading)) {
    // Any string will do, so the shapes are asked only about what is none.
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
