import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";
import { lineCounter } from "./lines.ts";

const DEEPEST = 64;
/** An array or an object takes several times the memory of a value in it. */
const VALUES_A_CONTAINER = 2;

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

/** Refuses what `JSON.parse` would unfold into many times its size. Tells whether everything that opens is closed. */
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
