import { escapeUTF8 } from "entities/escape";
import { SaxesParser } from "saxes";
import type { Reading } from "./reading.ts";

const DEEPEST = 64;
const CHUNK_CHARACTERS = 16_384;
const EDGE_CHARACTERS = 10_000;

/** Names of elements and attributes are in lower case and without their prefix, so `xml:lang` is `lang`. */
export type XmlEvent =
  | { kind: "open"; name: string; attributes: Map<string, string>; line: number }
  | { kind: "close"; name: string; line: number }
  | { kind: "text"; text: string; line: number };

export type XmlOpen = Extract<XmlEvent, { kind: "open" }>;

/** The name of the first element, if the text begins as XML does. */
export function rootOf(text: string): string | undefined {
  const start = text.trimStart().slice(0, EDGE_CHARACTERS);
  if (!start.startsWith("<")) return undefined;
  const name = /<([a-z][\w:.-]*)[\s/>]/i.exec(start.replace(/<!--.*?(?:-->|$)/gs, ""))?.[1];
  return name && localName(name);
}

/** Parses a little at a time, so that a reader's limit can stop it. `text` is for a part of a file, such as a sheet. */
export function* readXml(reading: Reading, text = reading.text): Generator<XmlEvent> {
  const events: XmlEvent[] = [];
  // XML allows nothing before its declaration, but editors leave blank lines there.
  const start = Math.max(text.search(/\S/), 0);
  const parser = parserInto(events, reading, text.slice(0, start).replace(/[^\n]+/g, "").length);
  let lastEvent = start;
  for (let offset = start; offset < text.length; offset += CHUNK_CHARACTERS) {
    parser.write(text.slice(offset, offset + CHUNK_CHARACTERS));
    if (events.length > 0) lastEvent = offset;
    reading.checkRecordLength(offset - lastEvent, parser.line);
    yield* events.splice(0);
  }
  parser.close();
}

/** The elements with these names, at any depth in the one that has just opened. The caller reads each to its end. */
export function* childrenOf(events: Iterator<XmlEvent, void>, names: readonly string[]): Generator<XmlOpen> {
  for (let event = events.next().value; event && event.kind !== "close"; event = events.next().value) {
    if (event.kind !== "open") continue;
    if (names.includes(event.name)) yield event;
    else yield* childrenOf(events, names);
  }
}

/** The text of the element that has just opened, with that of its children, except those named in `skipped`. */
export function readElementText(events: Iterator<XmlEvent, void>, skipped: readonly string[] = []): string {
  let text = "";
  for (let event = events.next().value; event && event.kind !== "close"; event = events.next().value) {
    const part = event.kind === "text" ? event.text : readElementText(events, skipped);
    if (event.kind === "text" || !skipped.includes(event.name)) text += part;
  }
  return text;
}

function parserInto(events: XmlEvent[], reading: Reading, linesBefore: number): SaxesParser {
  const parser = new SaxesParser();
  const line = (): number => parser.line + linesBefore;
  const onText = (text: string): void => void events.push({ kind: "text", text, line: line() });
  let depth = 0;
  parser.on("doctype", (doctype) => {
    if (!/<!entity/i.test(doctype)) return;
    reading.refuse("entity_definition", "Entity definitions are not allowed. Write the characters themselves.", line());
  });
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > DEEPEST) {
      const message = `Elements are nested more than ${DEEPEST} deep. Check that each one is closed.`;
      reading.refuse("too_deep", message, line());
    }
    const named = Object.entries(attributes).map(([key, value]): [string, string] => [localName(key), value]);
    events.push({ kind: "open", name: localName(name), attributes: new Map(named), line: line() });
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    events.push({ kind: "close", name: localName(name), line: line() });
  });
  parser.on("text", onText);
  parser.on("cdata", onText);
  parser.on("error", (error) => {
    // Cut the parser's message at its colon, since what follows quotes the user's file.
    const [cause] = error.message.replace(/^\d+:\d+: /, "").split(/[:.]/);
    const message = `The XML is cut off or malformed here or further up: ${cause}. Close every element, and write &amp; for & and &lt; for < in text.`;
    reading.refuse("invalid_xml", message, line());
  });
  return parser;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1).toLowerCase();
}

/** Text for an element or an attribute. Line breaks are escaped too, so that each segment keeps to one line. */
export function escapeMarkup(text: string): string {
  return escapeUTF8(text).replace(/[\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}
