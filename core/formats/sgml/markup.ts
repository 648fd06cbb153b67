import { decodeHTMLStrict } from "entities/decode";
import { lineCounter } from "../containers/lines.ts";
import type { Reading } from "../reading.ts";

const ATTRIBUTE = String.raw`\s+([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))`;
const ATTRIBUTES = new RegExp(ATTRIBUTE, "g");
const TAG_END = new RegExp(String.raw`(?:${ATTRIBUTE}){0,32}\s*/?>`, "y");
const OUTSIDE_SEGMENT = /<!--|<!entity|<(\/?)(srcset|refset|tstset|doc|seg)(?=[\s/>])/gi;
const INSIDE_SEGMENT = /<(\/?)(seg|term)(?=[\s/>])/gi;

export interface Markup {
  /** In lower case, with a slash before it in an end tag. */
  name: string;
  /** Values are not decoded yet, so that an escaped `|` differs from a bare one. */
  attributes: Map<string, string>;
  /** The undecoded text since the tag before. */
  before: string;
  line: number;
}

export function decode(text: string): string {
  return decodeHTMLStrict(text.replaceAll("\r\n", "\n"));
}

/**
 * The tags that mean something in WMT's SGML. It is not XML, so no XML parser will do: any other `<` is text.
 * A tag that parses is never scanned again, and only a few may fail, which keeps the scan linear.
 */
export function* markupOf(reading: Reading): Generator<Markup> {
  const { text } = reading;
  const lineAt = lineCounter(text);
  let inSegment = false;
  let recordStart = 0;
  for (let position = 0; ; ) {
    const start = matchFrom(inSegment ? INSIDE_SEGMENT : OUTSIDE_SEGMENT, text, position);
    if (!start) return;
    const line = lineAt(start.index);
    const before = text.slice(position, start.index);
    position = start.index + start[0].length;
    if (start[2] === undefined) {
      position = skipDeclaration(reading, start[0], position, line);
      continue;
    }
    const end = matchFrom(TAG_END, text, position)?.[0];
    if (end === undefined) {
      const message = `The tag ${start[0]}> is cut off or malformed. Write attributes as name="value", with &quot; for a quote in a value, and &lt; for a < that is text.`;
      reading.report("invalid_sgml", message, line);
    }
    position += end?.length ?? 0;
    if (!inSegment) recordStart = start.index;
    reading.checkRecordLength(position - recordStart, line);
    const name = start[2].toLowerCase();
    const opens = start[1] === "";
    const closes = !opens || end?.endsWith("/>") === true;
    if (name === "seg") inSegment = !closes;
    const attributes = attributesOf(end ?? "");
    if (opens) yield { name, attributes, before, line };
    if (closes) yield { name: `/${name}`, attributes, before: opens ? "" : before, line };
  }
}

function skipDeclaration(reading: Reading, opening: string, position: number, line: number): number {
  if (opening !== "<!--") {
    reading.refuse("entity_definition", "Entity definitions are not allowed. Write the characters themselves.", line);
  }
  const end = reading.text.indexOf("-->", position);
  if (end === -1) reading.refuse("invalid_sgml", "A comment is never closed. End it with -->.", line);
  return end;
}

function matchFrom(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

function attributesOf(tagEnd: string): Map<string, string> {
  const attributes = new Map<string, string>();
  for (const [, name, double, single, bare] of tagEnd.replace(/\/?>$/, "").trimEnd().matchAll(ATTRIBUTES)) {
    attributes.set(name.toLowerCase(), double ?? single ?? bare);
  }
  return attributes;
}
