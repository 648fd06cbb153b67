import type { HandoutTerm } from "../../base/test-set.ts";
import { mostlyBeginsWith } from "../containers/lines.ts";
import type { Entry, Place, Role, WritableFormat } from "../format.ts";
import type { Reading } from "../reading.ts";
import { checkLanguage } from "../segments/declared-language.ts";
import { decode, type Markup, markupOf } from "./markup.ts";
import { writeSgmlSource } from "./source.ts";
import { TaggedText } from "./tagged-text.ts";

const EDGE_CHARACTERS = 4000;
const FIRST_TAG = /<(?:(?:src|ref|tst)set[\s>]|doc\s[^<>]*\bdocid\s*=|seg\s+id\s*=)/i;
const LAST_TAG = /<\/(?:seg|doc|(?:src|ref|tst)set|mteval)>$/i;
const PROLOGUE = /^(?:$|<[?!]|<mteval)/i;

/** The SGML of WMT21's terminology task and of the NIST scoring scripts. */
export const sgml: WritableFormat<"sgml"> = {
  name: "sgml",
  title: "WMT21 SGML",
  extension: "sgm",
  mediaType: "text/sgml; charset=utf-8",
  recognises,
  readEntries,
  writeSource: writeSgmlSource,
};

function recognises({ text }: Reading): boolean {
  const trimmed = text.trim();
  const first = trimmed.slice(0, EDGE_CHARACTERS).search(FIRST_TAG);
  if (first === -1) return false;
  const prologue = trimmed.slice(0, first);
  // WMT's XML has `<seg id>` too.
  if (!PROLOGUE.test(prologue) || /<(?:dataset|doc)\b/i.test(prologue)) return false;
  return mostlyBeginsWith(text, /^</) || LAST_TAG.test(trimmed.slice(-EDGE_CHARACTERS));
}

function* readEntries(reading: Reading, role: Role): Generator<Entry> {
  const markup = markupOf(reading);
  let set: Markup | undefined;
  let doc: string | undefined;
  for (const tag of markup) {
    if (tag.name === "seg") {
      const place = { line: tag.line, doc, id: requiredAttribute(reading, tag, "id") };
      yield readSegment(reading, markup, place, role);
    } else if (tag.name === "/seg") {
      reading.report("invalid_sgml", 'This </seg> closes nothing. Begin the segment with <seg id="…">.', tag.line);
    } else if (tag.name === "doc") {
      doc = requiredAttribute(reading, tag, "docid");
    } else if (tag.name === "/doc") {
      doc = undefined;
    } else {
      set = tag.name.startsWith("/") ? undefined : tag;
      if (set) checkSet(reading, set, role);
    }
  }
  // An output that was cut off shows in its count of segments, but a test set has nothing to be counted against.
  if (set && role !== "output") {
    const message = `<${set.name}> is never closed, so the file may be cut off. Copy it again, or end it with </${set.name}>.`;
    reading.report("invalid_sgml", message, set.line);
  }
}

function readSegment(reading: Reading, markup: Iterator<Markup, void>, { id, doc, line }: Place, role: Role): Entry {
  const text = new TaggedText();
  let start = line;
  for (;;) {
    const { value: tag } = markup.next();
    if (!tag || tag.name === "seg") {
      const message = "The segment is never closed, so it may be cut off. End it with </seg>.";
      reading.report("invalid_sgml", message, start);
      if (!tag) break;
      // The segment that has begun is read as the rest of this one, so that one slip gives one problem.
      start = tag.line;
      continue;
    }
    text.append(decode(tag.before));
    if (tag.name === "/seg") break;
    if (role === "output") continue;
    if (tag.name === "term") text.openTag(readTerm(reading, tag));
    else if (text.hasOpenTag) text.closeTag();
    else reading.report("invalid_sgml", "This </term> closes nothing. Remove it, or add its <term>.", tag.line);
  }
  if (text.hasOpenTag) reading.report("invalid_sgml", "A <term> is never closed. End it with </term>.", start);
  return { id, doc, line, ...text.finish() };
}

function readTerm(reading: Reading, tag: Markup): HandoutTerm {
  reading.tally("termTags", 1, tag.line);
  const source = requiredAttribute(reading, tag, "src") ?? "";
  const targets = new Set<string>();
  for (const [form] of (tag.attributes.get("tgt") ?? "").matchAll(/[^|]+/g)) {
    reading.tally("termForms", 1, tag.line);
    targets.add(decode(form).trim());
  }
  targets.delete("");
  if (targets.size === 0) {
    reading.report("invalid_sgml", '<term> has no tgt. List the accepted forms, as tgt="a|b".', tag.line);
  }
  return { source, targets: [...targets] };
}

function requiredAttribute(
  reading: Reading,
  { name, attributes, line }: Markup,
  attribute: string,
): string | undefined {
  const value = decode(attributes.get(attribute) ?? "").trim();
  if (value) return value;
  reading.report("invalid_sgml", `<${name}> has no ${attribute}. Add ${attribute}="…" to the tag.`, line);
  return undefined;
}

function checkSet(reading: Reading, { name, attributes, line }: Markup, role: Role): void {
  if (name === "srcset" && role === "output") {
    const message = "This is the source, a <srcset>. Send the translation, with <tstset> in place of <srcset>.";
    reading.refuse("source_as_output", message, line);
  }
  if (name === "srcset" && role === "reference") {
    reading.refuse("source_as_reference", "This is a source, a <srcset>. Give the <refset> as the reference.", line);
  }
  checkLanguage(reading, role, attributes.get(name === "srcset" ? "srclang" : "trglang"), line);
}
