import { isJsonLines } from "../files/json.ts";
import { checkLineEnds, joinLines, type Line, linesOf } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import type { Assignment, Entry, WritableFormat } from "../segments/format.ts";

const XML_START = /^<(?:\?xml|!doctype|dataset|tmx|html)\b/i;
const JSON_START = /^(?:[[{]\r?\n|\[ ?["{][^\n]*$)/;
// A team's script may take any of these for the end of a line.
const LINE_BREAKS = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** A segment a line. */
export const plainText: WritableFormat<"text"> = {
  name: "text",
  title: "plain text",
  extension: "txt",
  mediaType: "text/plain; charset=utf-8",
  recognises: ({ text }) => !isJsonLines(text) && !isXmlOrJson(text.trim()),
  readEntries: readLines,
  writeSource,
};

/** A sentence may begin with a bracket, so both ends of the file must look the part. */
function isXmlOrJson(text: string): boolean {
  if (text.endsWith(">")) return XML_START.test(text);
  return (text.endsWith("]") || text.endsWith("}")) && JSON_START.test(text);
}

export function* readLines(reading: Reading): Generator<Entry & Line> {
  checkLineEnds(reading);
  const { text, limits } = reading;
  const lastLineEnd = text.indexOf("\n", text.trimEnd().length);
  const bodyLength = lastLineEnd === -1 ? text.length : lastLineEnd + 1;
  let lines = 0;
  for (const entry of linesOf(text.slice(0, bodyLength))) {
    lines = entry.line;
    yield entry;
  }
  for (const blank of linesOf(text.slice(bodyLength))) {
    if (lines + blank.line > limits.segments) return;
    yield { text: "", line: lines + blank.line, trailing: true };
  }
}

function writeSource({ segments }: Assignment): string {
  return joinLines(segments.map(({ source }) => source.replace(LINE_BREAKS, " ")));
}
