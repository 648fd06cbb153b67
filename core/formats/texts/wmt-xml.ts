import * as z from "zod";
import { type Condition, type HandoutTerm, type Labelled, tagOf } from "../../base/test-set.ts";
import { listSome, quote } from "../../base/wording.ts";
import { parseObject } from "../files/json.ts";
import { joinLines } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import {
  childrenOf,
  escapeMarkup,
  readElementText,
  readXml,
  rootOf,
  type XmlEvent,
  type XmlOpen,
} from "../files/xml.ts";
import {
  checkLanguage,
  collectEntries,
  isOtherLanguage,
  nameSegment,
  refuseTooMany,
  reportRepeatedIds,
} from "../segments/checks.ts";
import type { FileSegment, FullSource, Role, WritableFormat } from "../segments/format.ts";
import { inDomain } from "../segments/labels.ts";
import { glossaryTableOf, readGlossaryTable } from "../terms/entries.ts";

/** The XML of WMT's general task, since 2021. One file may hold the source, references and an output. */
export const wmtXml: WritableFormat<"xml"> = {
  name: "xml",
  title: "WMT XML",
  extension: "xml",
  mediaType: "application/xml; charset=utf-8",
  recognises: ({ text }) => rootOf(text) === "dataset",
  readEntries,
  isSource: ({ text }) => !/<(?:ref|hyp)[\s/>]/.test(text),
  writeSource: writeXmlSource,
};

function readEntries(reading: Reading, role: Role): Iterable<FileSegment> {
  if (role === "reference") return readReferences(reading);
  return role === "source" ? readSources(reading) : readHypotheses(reading);
}

function* readSources(reading: Reading): Generator<FileSegment> {
  for (const document of readDocuments(reading)) {
    for (const source of textsIn(reading, document, "src")) {
      const { id, line, text } = source;
      const handout = readHandout(reading, source);
      yield { id, doc: document.id, line, text, ...(handout && { handout }), labels: document.labels };
    }
  }
}

const timesDue = z.int().positive().default(1);

/** Reads what `handoutAttributes` wrote. */
function readHandout(reading: Reading, segment: XmlText): HandoutTerm[] | undefined {
  const table = parseAttribute(reading, segment, "terms");
  if (!table) return undefined;
  const { line } = segment;
  const repeats = new Map(Object.entries(parseAttribute(reading, segment, "repeats") ?? {}));
  return readGlossaryTable(reading, table, line).flatMap((term) => {
    const { data: times } = timesDue.safeParse(repeats.get(term.source));
    if (times === undefined) {
      const message = `The attribute "repeats" has no whole number above 0 for ${quote(term.source)}. Download the source again.`;
      return reading.refuse("invalid_xml", message, line);
    }
    reading.tally("termForms", (times - 1) * term.targets.length, line);
    // Offline there is no limit on forms, but a term cannot be due more often than its segment has characters.
    return Array.from({ length: Math.min(times, segment.text.length + 1) }, () => term);
  });
}

/** An attribute that holds no JSON object is ignored, since another tool may use the same name. */
function parseAttribute(reading: Reading, segment: XmlText, name: "terms" | "repeats"): object | undefined {
  const attribute = segment[name];
  if (!attribute?.startsWith("{")) return undefined;
  reading.checkRecordLength(attribute.length, segment.line);
  if (parseObject(attribute)) return JSON.parse(attribute);
  reading.report("invalid_xml", `The attribute "${name}" is not valid JSON. Download the source again.`, segment.line);
  return undefined;
}

function* readHypotheses(reading: Reading): Generator<FileSegment> {
  let isEmpty = true;
  for (const document of readDocuments(reading)) {
    const sources = new Map(textsIn(reading, document, "src").map(({ id, text }) => [id, text]));
    const hypotheses = textsIn(reading, document, "hyp");
    for (const { id, line, text, part } of hypotheses) {
      isEmpty = false;
      if (part.author !== hypotheses[0].part.author) {
        const message = `The file has the outputs of ${quote(hypotheses[0].part.author)} and of ${quote(part.author)}. Send each system's <hyp> in a file of its own.`;
        reading.refuse("several_systems", message, part.line);
      }
      yield { id, doc: document.id, line, text, source: sources.get(id) };
    }
  }
  if (!isEmpty) return;
  const message = `The file has no <hyp>, so it is the source or the test set. Put each document's translation in a <hyp system="…" lang="${tagOf(reading.langs, "target")}">, with the same <p> and <seg id> as its <src>.`;
  reading.refuse("source_as_output", message);
}

// Reading the references

interface Referenced extends FileSegment {
  references: string[];
  translators: string[];
}

/** Gives an entry for each source segment. One that nobody translated, as in WMT's test suites, has no references. */
function readReferences(reading: Reading): FileSegment[] {
  const segments = readDocuments(reading).flatMap((document) => referencedIn(reading, document));
  const entries = collectEntries(reading, segments);
  const translated = entries.filter(({ references }) => references.length > 0);
  if (translated.length === 0) {
    const message = `The file has no <ref> in "${tagOf(reading.langs, "target")}". Give the file that has the references, and check the language pair.`;
    reading.refuse("source_as_reference", message);
  }
  const fewest = translated.reduce((least, { references }) => Math.min(least, references.length), Infinity);
  const complete = completeTranslators(translated);
  const left = new Set<string>();
  const evened = entries.map(({ translators, references, ...entry }) => {
    const order = [...translators.keys()];
    // Every segment needs as many references as the others, and those by the same translators are the ones to keep.
    order.sort((a, b) => Number(complete.has(translators[b])) - Number(complete.has(translators[a])));
    for (const index of order.slice(fewest)) left.add(translators[index]);
    return { ...entry, references: order.slice(0, fewest).map((index) => references[index]) };
  });
  if (left.size > 0) {
    const message = `Some segments have more references than others, so those by ${listSome([...left].map(quote))} are left out there.`;
    reading.warn("references_skipped", message);
  }
  return evened;
}

function completeTranslators(segments: Referenced[]): Set<string> {
  return segments.map(({ translators }) => new Set(translators)).reduce((all, each) => all.intersection(each));
}

function* referencedIn(reading: Reading, document: XmlDocument): Generator<Referenced> {
  const doc = document.id;
  const sources = textsIn(reading, document, "src");
  const references = closestTexts(reading, document, "ref").filter(
    ({ part }) => !isOtherLanguage(reading, "reference", part.language),
  );
  for (const texts of Map.groupBy(references, ({ part }) => part).values()) {
    reportRepeatedIds(
      reading,
      texts.map(({ id, line }) => ({ id, doc, line })),
    );
  }
  const byId = Map.groupBy(references, ({ id }) => id);
  const leads = sources.length > 0 ? sources : Array.from(byId.values(), ([first]) => first);
  for (const { id, line, text, part } of leads) {
    const own: XmlText[] = byId.get(id) ?? [];
    byId.delete(id);
    yield {
      id,
      doc,
      line,
      source: part.name === "src" ? text : undefined,
      text: own[0]?.text ?? "",
      references: own.map((reference) => reference.text),
      translators: own.map((reference) => reference.part.author),
      labels: document.labels,
    };
  }
  for (const [{ id, line }] of byId.values()) {
    reading.report("unknown_id", `There is no ${nameSegment({ id, doc })} in the <src>. Keep the source's ids.`, line);
  }
}

// Parsing the documents

/** A document is held whole, so its limit allows for a source, references and outputs of each segment. */
const TEXTS_A_SEGMENT = 5;

/** A `<seg>`, with the `<src>`, `<ref>` or `<hyp>` that it stands in. */
interface XmlText {
  part: XmlPart;
  id: string;
  text: string;
  line: number;
  /** A downloaded source has its hand-out in these two attributes. */
  terms?: string;
  repeats?: string;
}

interface XmlPart {
  name: string;
  language?: string;
  /** The translator or the system. */
  author: string;
  line: number;
}

interface XmlDocument extends Labelled {
  id: string;
  texts: XmlText[];
}

function* readDocuments(reading: Reading): Generator<XmlDocument> {
  const events = readXml(reading);
  for (const event of events) {
    if (event.kind !== "open" || event.name !== "doc") continue;
    yield { id: idOf(reading, event), ...inDomain(event.attributes.get("domain")), texts: readTexts(reading, events) };
  }
}

/** The texts of one kind, without those in a region or script of their language where the document has a closer one. */
function closestTexts(reading: Reading, { texts }: XmlDocument, name: "src" | "ref" | "hyp"): XmlText[] {
  const own = texts.filter(({ part }) => part.name === name);
  const choice = reading.languages[name === "src" ? "source" : "target"];
  const labels = [...new Set(own.map(({ part }) => part.language ?? ""))];
  const picked = choice.pick(labels, (label) => label, { line: own[0]?.part.line, areReferences: name === "ref" });
  if (picked.length === 0) return own;
  const read = new Set(name === "ref" ? picked : picked.slice(0, 1));
  return own.filter(({ part: { language = "" } }) => read.has(language) || !choice.names(language));
}

/** The source or the output of a document, which must be in its language. */
function textsIn(reading: Reading, document: XmlDocument, name: "src" | "hyp"): XmlText[] {
  const own = closestTexts(reading, document, name);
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
      const [terms, repeats] = [seg.attributes.get("terms"), seg.attributes.get("repeats")];
      texts.push({ part, id: idOf(reading, seg), text: readElementText(events), line: seg.line, terms, repeats });
    }
  }
  return texts;
}

function idOf(reading: Reading, { name, attributes, line }: XmlOpen): string {
  const id = attributes.get("id")?.trim() ?? "";
  if (!id) reading.report("invalid_xml", `<${name}> has no id. Add id="…" to the tag.`, line);
  return id;
}

// Writing the source

/** XML has no way to write these characters. */
const FORBIDDEN = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** The hand-out goes in attributes, so that WMT's own tools still see the bare text. */
function writeXmlSource({ langs, segments }: FullSource, { handout }: Condition): string {
  const lines = ['<?xml version="1.0" encoding="utf-8"?>', '<dataset id="termboard">'];
  segments.forEach(({ id, doc, source }, index) => {
    if (doc !== segments[index - 1]?.doc) {
      lines.push(`  <doc id="${escapeMarkup(doc)}" origlang="${tagOf(langs, "source")}">`);
      lines.push(`    <src lang="${tagOf(langs, "source")}">`, "      <p>");
    }
    lines.push(
      `        <seg id="${escapeMarkup(id)}"${handoutAttributes(handout[index])}>${escapeMarkup(source)}</seg>`,
    );
    if (doc !== segments[index + 1]?.doc) lines.push("      </p>", "    </src>", "  </doc>");
  });
  lines.push("</dataset>");
  return joinLines(lines).replace(FORBIDDEN, " ");
}

/** `terms` lists each term once, and `repeats` says how often it is due where that is more than once. */
function handoutAttributes(terms: HandoutTerm[]): string {
  const repeats = [...Map.groupBy(terms, ({ source }) => source)]
    .filter(([, occurrences]) => occurrences.length > 1)
    .map(([source, { length }]) => [source, length]);
  return jsonAttribute("terms", glossaryTableOf(terms)) + jsonAttribute("repeats", Object.fromEntries(repeats));
}

function jsonAttribute(name: string, value: object): string {
  if (Object.keys(value).length === 0) return "";
  // Between single quotes, JSON's double ones can stay as they are.
  return ` ${name}='${escapeMarkup(JSON.stringify(value)).replaceAll("&quot;", '"')}'`;
}
