import { childrenOf, readElementText, readXml, type XmlEvent, type XmlOpen } from "../containers/xml.ts";
import type { Reading } from "../reading.ts";
import { checkLanguage } from "../segments/declared-language.ts";
import { refuseTooMany } from "../segments/segment-checks.ts";

/** A document is held whole, with its source, its references and its outputs. */
const TEXTS_A_SEGMENT = 5;

/** A `<seg>`, with the `<src>`, `<ref>` or `<hyp>` that it stands in. */
export interface XmlText {
  part: XmlPart;
  id: string;
  text: string;
  line: number;
}

interface XmlPart {
  name: string;
  language?: string;
  /** The translator or the system. */
  author: string;
  line: number;
}

export interface XmlDocument {
  id: string;
  texts: XmlText[];
}

export function* readDocuments(reading: Reading): Generator<XmlDocument> {
  const events = readXml(reading);
  for (const event of events) {
    if (event.kind !== "open" || event.name !== "doc") continue;
    yield { id: idOf(reading, event), texts: readTexts(reading, events) };
  }
}

/** The source or the output of a document, which must be in its language. */
export function textsIn(reading: Reading, { texts }: XmlDocument, name: "src" | "hyp"): XmlText[] {
  const own = texts.filter(({ part }) => part.name === name);
  for (const { language, line } of new Set(own.map(({ part }) => part))) {
    checkLanguage(reading, name === "src" ? "source" : "output", language, line);
  }
  return own;
}

function readTexts(reading: Reading, events: Iterator<XmlEvent, void>): XmlText[] {
  const texts: XmlText[] = [];
  for (const { name, attributes, line } of childrenOf(events, ["src", "ref", "hyp"])) {
    const language = attributes.get("lang") ?? attributes.get("language");
    const part = { name, language, author: attributes.get("translator") ?? attributes.get("system") ?? "", line };
    for (const seg of childrenOf(events, ["seg"])) {
      if (texts.length >= reading.limits.segments * TEXTS_A_SEGMENT) refuseTooMany(reading, seg.line);
      texts.push({ part, id: idOf(reading, seg), text: readElementText(events), line: seg.line });
    }
  }
  return texts;
}

function idOf(reading: Reading, { name, attributes, line }: XmlOpen): string {
  const id = attributes.get("id")?.trim() ?? "";
  if (!id) reading.report("invalid_xml", `<${name}> has no id. Add id="…" to the tag.`, line);
  return id;
}
