import { printParseErrorCode, visit } from "jsonc-parser";
import { lineCounter } from "../containers/lines.ts";
import type { Reading } from "../reading.ts";
import { quote } from "../wording.ts";
import { refuseLongTerm } from "./glossary.ts";
import type { GlossaryFormat, GlossaryRow } from "./term-format.ts";

/** A table's first term may begin with a bracket too, as "{0} files" does. */
const JSON_START = /^\s*(?:\{\s*(?:["'}]|$)|\[\s*[[{"\]])/;
const SHAPE = 'Write the glossary as one object: {"source term": "target", "another": ["target", "target"]}.';

/** `{source: target or [targets]}`. It is read token by token, because `JSON.parse` keeps one of two equal keys. */
export const jsonGlossary: GlossaryFormat = {
  recognises: ({ text }) => JSON_START.test(text),
  readGlossary,
};

function readGlossary(reading: Reading, add: (row: GlossaryRow) => void): void {
  checkStrings(reading);
  let row: GlossaryRow | undefined;
  let isInList = false;
  const refuseShape = (fromZero: number): never => {
    const cause = row ? `The target of ${quote(row.source)} is no string or list of strings.` : "The file is a list.";
    return reading.refuse("invalid_term", `${cause} ${SHAPE}`, fromZero + 1);
  };
  visit(
    reading.text,
    {
      onObjectBegin(_offset, _length, line) {
        if (row) refuseShape(line);
      },
      onObjectProperty(source, _offset, _length, line) {
        row = { source, targets: [], line: line + 1 };
      },
      onArrayBegin(_offset, _length, line) {
        if (!row || isInList) refuseShape(line);
        isInList = true;
      },
      onArrayEnd() {
        isInList = false;
        if (row) add(row);
      },
      onLiteralValue(value: unknown, _offset, _length, line) {
        // Tools that export tables write null for an empty cell, and a number for a term such as 112.
        if (typeof value === "boolean") refuseShape(line);
        row?.targets.push(String(value ?? ""));
        // A list past the limit is handed on at once, to be refused before it grows.
        if (row && (!isInList || row.targets.length > reading.limits.termForms)) add(row);
      },
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        reading.refuse("invalid_json", `The JSON is cut off or malformed: ${cause.toLowerCase()}. ${SHAPE}`, line + 1);
      },
    },
    { allowTrailingComma: true },
  );
}

/** The parser takes many times the size of a string that is full of escapes. */
function checkStrings(reading: Reading): void {
  const { text, limits } = reading;
  let lastQuote = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|"/g)) {
    if (mark === '"') lastQuote = index;
    else if (index - lastQuote > limits.recordCharacters) refuseLongTerm(reading, lineCounter(text)(lastQuote));
  }
}
