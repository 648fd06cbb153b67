import { printParseErrorCode, visit } from "jsonc-parser";
import { count } from "../../base/wording.ts";
import { JSON_START } from "../files/json.ts";
import { lineCounter } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import type { GlossaryCollector, GlossaryFormat, GlossaryRow } from "./entries.ts";

/** WMT26's `terms.*.json` has a glossary under each of these keys. */
const WMT26_START = /^\s*\{\s*"(?:proper|random)"\s*:\s*\{/;
const MOST_LEVELS = 64;
const SHAPE = 'Write the glossary as one object: {"source term": "target", "another": ["target", "target"]}.';

/** `{source: target or [targets]}`. It is read token by token, because `JSON.parse` keeps one of two equal keys. */
export const jsonGlossary: GlossaryFormat = {
  recognises: ({ text }) => JSON_START.test(text),
  readGlossary,
};

function readGlossary(reading: Reading, { add, remarks, condition = "" }: GlossaryCollector): void {
  checkStrings(reading);
  let row: GlossaryRow | undefined;
  const wanted = /random/i.test(condition) ? "random" : "proper";
  const hasSections = WMT26_START.test(reading.text);
  let isWanted = !hasSections;
  /** How many lists and objects are open. An entry ends where only the glossary's own object is. */
  let depth = hasSections ? -1 : 0;
  const markAsNotText = (): void => {
    if (row) row.flaw = "notText";
  };
  const close = (): void => {
    if (--depth === 1 && row) add(row);
  };
  visit(
    reading.text,
    {
      onObjectBegin(_offset, _length, line) {
        checkDepth(reading, ++depth, line + 1);
        if (depth > 1) markAsNotText();
      },
      onObjectProperty(source, _offset, _length, line) {
        if (depth === 0) {
          isWanted = source === wanted;
          row = undefined;
          if (!isWanted) remarks.add("fields_ignored", source, `(only "${wanted}" was read)`);
        }
        if (depth === 1 && isWanted) row = { sources: [{ text: source }], targets: [], line: line + 1 };
      },
      onArrayBegin(_offset, _length, line) {
        if (depth === 0 && isWanted) reading.refuse("invalid_term", `The file is a list. ${SHAPE}`, line + 1);
        checkDepth(reading, ++depth, line + 1);
        if (depth > 2) markAsNotText();
      },
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue(value: unknown, _offset, _length, line) {
        if (!row) return;
        if (typeof value === "boolean") markAsNotText();
        // Tools that export tables write null for an empty cell, and a number for a term such as 112.
        if (!row.flaw) row.targets.push({ text: String(value ?? "") });
        // A list past the limit is refused before it grows.
        if (row.targets.length > reading.limits.termForms) reading.tally("termForms", row.targets.length, line + 1);
        if (depth === 1) add(row);
      },
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
        reading.refuse("invalid_json", `The JSON is cut off or malformed: ${cause.toLowerCase()}. ${SHAPE}`, line + 1);
      },
    },
    { allowTrailingComma: true },
  );
}

/** Limits the depth, because the parser calls itself for each level. */
function checkDepth(reading: Reading, depth: number, line: number): void {
  if (depth > MOST_LEVELS) reading.refuse("too_deep", `The JSON has more than ${MOST_LEVELS} levels. ${SHAPE}`, line);
}

/** Limits the length of strings, because the parser takes many times the size of one that is full of escapes. */
function checkStrings(reading: Reading): void {
  const { text, limits } = reading;
  let lastQuote = 0;
  for (const { 0: mark, index } of text.matchAll(/\\.|"/g)) {
    if (mark === '"') lastQuote = index;
    else if (index - lastQuote > limits.recordCharacters) {
      const message = `A string passes the limit of ${count(limits.recordCharacters, "character")}. Check that the file is a glossary, and that no closing quote is missing.`;
      reading.refuse("term_too_long", message, lineCounter(text)(lastQuote));
    }
  }
}
