import { isJsonLines } from "../files/json.ts";
import { joinLines } from "../files/lines.ts";
import { readLines } from "../segments/checks.ts";
import type { FullSource, WritableFormat } from "../segments/format.ts";

const XML_START = /^<(?:\?xml|!doctype|dataset|tmx|html)\b/i;
const JSON_START = /^(?:[[{]\r?\n|\[ ?["{][^\n]*$)/;
// A team's script may take any of these for the end of a line.
const LINE_BREAKS = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Plain text, with a segment on each line. */
export const plainText: WritableFormat<"text"> = {
  name: "text",
  title: "plain text",
  extension: "txt",
  mediaType: "text/plain; charset=utf-8",
  recognises: ({ text }) => !isJsonLines(text) && !isXmlOrJson(text.trim()),
  readEntries: readLines,
  writeSource,
};

/** A sentence may begin with a bracket, so both ends of the file must look like XML or JSON. */
function isXmlOrJson(text: string): boolean {
  if (text.endsWith(">")) return XML_START.test(text);
  return (text.endsWith("]") || text.endsWith("}")) && JSON_START.test(text);
}

function writeSource({ segments }: FullSource): string {
  return joinLines(segments.map(({ source }) => source.replace(LINE_BREAKS, " ")));
}
