/**
 * The API words a refusal for programs and the terminal: with a field's path before it, times in ISO 8601, commands in
 * backticks, and the CLI's option in brackets. A page shows the same sentence in a reader's terms.
 */
import type { Problem } from "../../../../worker/api-types.ts";
import { fieldLabel } from "./fields.ts";
import { formatTime } from "./times.ts";

export interface MessagePart {
  kind: "text" | "time" | "code";
  text: string;
}

const FIELD_PATH = /^([a-z]\w*(?:\.\w+)*): /gm;
/** What stands in quotes is somebody's own text. It is matched first, so that it stays as it is. */
const MARKED = /("[^"\n]*"|“[^”\n]*”|`[^`\n]+`|\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z| \(`?--[a-z][^()\n]*\))/;

function partOf(marked: string): MessagePart | [] {
  if (marked.startsWith(" (")) return [];
  if (marked.startsWith("`")) return { kind: "code", text: marked.slice(1, -1) };
  return { kind: Number.isNaN(Date.parse(marked)) || !/^\d/.test(marked) ? "text" : "time", text: marked };
}

/** Only an `invalid_request` starts its lines with fields. Another may start with the name of a file. */
export function partsOfMessage(message: string, code?: string): MessagePart[] {
  const labelled =
    code === "invalid_request" ? message.replace(FIELD_PATH, (_, path: string) => `${fieldLabel(path)}: `) : message;
  return labelled.split(MARKED).flatMap((text, index) => (index % 2 === 1 ? partOf(text) : { kind: "text", text }));
}

/** For a script, which shows text alone, with times in the reader's zone. */
export function plainMessage({ detail, code }: Pick<Problem, "detail" | "code">): string {
  return partsOfMessage(detail, code)
    .map(({ kind, text }) => (kind === "time" ? formatTime(text) : text))
    .join("");
}
