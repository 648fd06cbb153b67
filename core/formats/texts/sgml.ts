import { decodeHTMLStrict } from "entities/decode";
import { type Condition, type HandoutTerm, type Span, tagOf } from "../../base/test-set.ts";
import { assign } from "../../terms/assignment.ts";
import { type Matcher, Search } from "../../terms/matcher.ts";
import { spanOf } from "../../terms/stretch.ts";
import { joinLines, lineCounter, mostlyBeginsWith } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import { escapeMarkup } from "../files/xml.ts";
import { checkLanguage } from "../segments/checks.ts";
import type { FilePosition, FileSegment, FullSource, Role, Tag, WritableFormat } from "../segments/format.ts";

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
  isSource: ({ text }) => /<srcset[\s>]/i.test(text) && !/<(?:ref|tst)set[\s>]/i.test(text),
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

function* readEntries(reading: Reading, role: Role): Generator<FileSegment> {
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

function readSegment(
  reading: Reading,
  markup: Iterator<Markup, void>,
  { id, doc, line }: FilePosition,
  role: Role,
): FileSegment {
  const text = new TaggedText();
  let start = line;
  for (;;) {
    const { value: tag } = markup.next();
    if (!tag || tag.name === "seg") {
      const message = "The segment is never closed, so it may be cut off. End it with </seg>.";
      reading.report("invalid_sgml", message, start);
      if (!tag) break;
      // Read the next segment as the rest of this one, so that one missing tag gives one problem.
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

// Scanning the markup

const ATTRIBUTE = String.raw`\s+([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+))`;
const ATTRIBUTES = new RegExp(ATTRIBUTE, "g");
const TAG_END = new RegExp(String.raw`(?:${ATTRIBUTE}){0,32}\s*/?>`, "y");
const OUTSIDE_SEGMENT = /<!--|<!entity|<(\/?)(srcset|refset|tstset|doc|seg)(?=[\s/>])/gi;
const INSIDE_SEGMENT = /<(\/?)(seg|term)(?=[\s/>])/gi;

export interface Markup {
  /** The name is in lower case, and that of an end tag begins with a slash. */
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
function* markupOf(reading: Reading): Generator<Markup> {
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

/**
 * Builds a segment from the pieces between its term tags. Tags are often padded, as in `a <term> b </term> c`.
 * White space that only doubles the white space across a tag is dropped, so that gives `a b c`.
 */
class TaggedText {
  readonly #pieces: string[] = [];
  readonly #tags: Tag[] = [];
  readonly #open: { tag: Tag; start?: number }[] = [];
  #length = 0;
  /** White space that is held back until text follows it. */
  #gap = "";

  get hasOpenTag(): boolean {
    return this.#open.length > 0;
  }

  append(piece: string): void {
    const text = piece.trim();
    const leading = piece.slice(0, piece.length - piece.trimStart().length);
    this.#gap ||= leading;
    if (!text) return;
    const gap = this.#length === 0 ? "" : this.#gap;
    // The tags that still lack a start are the innermost ones.
    for (let index = this.#open.length - 1; index >= 0 && this.#open[index].start === undefined; index--) {
      this.#open[index].start = this.#length + gap.length;
    }
    this.#pieces.push(gap + text);
    this.#length += gap.length + text.length;
    this.#gap = piece.slice(leading.length + text.length);
  }

  openTag({ source, targets }: HandoutTerm): void {
    const tag = { source, targets, span: undefined };
    this.#tags.push(tag);
    this.#open.push({ tag });
  }

  closeTag(): void {
    const open = this.#open.pop();
    if (open?.start !== undefined) open.tag.span = [open.start, this.#length];
  }

  finish(): { text: string; tags: Tag[] } {
    // Copy the strings, since V8 keeps a file's whole text in memory as long as a slice of it lives.
    return structuredClone({ text: this.#pieces.join(""), tags: this.#tags });
  }
}

// Writing the source

/** The source as a `<srcset>`, with the hand-out in `<term>` tags. */
function writeSgmlSource({ langs, segments }: FullSource, { handout }: Condition, matcher: Matcher): string {
  const lines = [`<srcset setid="termboard" srclang="${tagOf(langs, "source")}" trglang="${tagOf(langs, "target")}">`];
  segments.forEach(({ id, doc, source }, index) => {
    if (doc !== segments[index - 1]?.doc)
      lines.push(`<doc docid="${escapeMarkup(doc)}" origlang="${tagOf(langs, "source")}">`, "<p>");
    lines.push(`<seg id="${escapeMarkup(id)}">${tagTerms(source, handout[index], matcher)}</seg>`);
    if (doc !== segments[index + 1]?.doc) lines.push("</p>", "</doc>");
  });
  lines.push("</srcset>");
  return joinLines(lines);
}

function tagTerms(source: string, terms: HandoutTerm[], matcher: Matcher): string {
  let tagged = "";
  let position = 0;
  for (const { term, span } of placeTerms(source, terms, matcher)) {
    // Two terms may share a compound. The first takes the word, and the second is an empty tag after it.
    const start = Math.max(span[0], position);
    const end = Math.max(span[1], position);
    const targets = term.targets.map((target) => escapeMarkup(target).replaceAll("|", "&#124;")).join("|");
    tagged += escapeMarkup(source.slice(position, start));
    tagged += `<term src="${escapeMarkup(term.source)}" tgt="${targets}">${escapeMarkup(source.slice(start, end))}</term>`;
    position = end;
  }
  return tagged + escapeMarkup(source.slice(position));
}

/** A hand-out has no spans, so each term is looked for. One that is not found gets an empty span after the text. */
function placeTerms(source: string, terms: HandoutTerm[], matcher: Matcher): { term: HandoutTerm; span: Span }[] {
  if (terms.length === 0) return [];
  const tokens = matcher.tokenize(source);
  const dues = terms.map((term) => matcher.form(term.source)).map((form) => ({ term: form.key, forms: [form] }));
  const afterText: Span = [source.length, source.length];
  return assign(new Search(dues, matcher).scan(tokens).candidates, () => false)
    .map((match, index) => ({ term: terms[index], span: match ? spanOf(match, tokens) : afterText }))
    .sort((a, b) => a.span[0] - b.span[0]);
}
