import { tagOf } from "../../base/test-set.ts";
import { count, listSome, quote } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import { childrenOf, readElementText, readXml, rootOf, type XmlEvent } from "../files/xml.ts";
import { entryOfPair, type FileSegment, type Format, type Role } from "../segments/format.ts";

/** These elements hold the formatting codes of the original document, which are no part of the text. */
const CODES = ["bpt", "ept", "it", "ph", "ut"];
/** A code for a line break, a tab or a paragraph's end divides two words. Its type or its content says that it is one. */
const BREAK_TYPE = /^(?:x-)?(?:[lpc]b|br|break|line-?break|newline|soft-?(?:break|return)|tab)$/i;
const BREAK_CODE =
  /<\/?(?:\w+:)?(?:br|cr|tab|line-?break|p|li|div|td)(?![\w-])|\\(?:line|par|tab)(?![a-z])|^(?:\\[nrt]|\s|&#(?:9|10|13|x0*[9ad]);)+$/i;
const MOST_NOTED_LANGUAGES = 10;
/** A unit is held whole, and no real one has its two languages more often than this. */
const MOST_TEXTS = 200;

/** A translation memory. Each unit that has both languages is a segment. */
export const tmx: Format<"tmx"> = {
  name: "tmx",
  title: "TMX",
  recognises: ({ text }) => rootOf(text) === "tmx",
  readEntries,
};

interface Unit {
  source?: string;
  target?: string;
}

function* readEntries(reading: Reading, role: Role): Generator<FileSegment> {
  const events = readXml(reading);
  const languages = new Set<string>();
  const skipped: number[] = [];
  let pairs = 0;
  for (const event of events) {
    if (event.kind !== "open" || event.name !== "tu") continue;
    const { source, target } = readUnit(reading, events, languages);
    if (source === undefined || target === undefined) {
      skipped.push(event.line);
      continue;
    }
    pairs++;
    yield entryOfPair({ line: event.line, source, references: [target] }, role);
  }
  if (skipped.length === 0) return;
  const both = `both "${tagOf(reading.langs, "source")}" and "${tagOf(reading.langs, "target")}"`;
  if (pairs === 0) {
    const message = `No unit has ${both}. The file has ${listSome([...languages].map(quote)) || "no xml:lang"}. Check the language pair.`;
    reading.refuse("wrong_language", message);
  }
  const message = `Units that do not have ${both} are left out: ${count(skipped.length, "unit")} (line ${listSome(skipped)}).`;
  reading.warn("units_skipped", message);
}

/** A `<seg>`, with the language of its `<tuv>`. */
interface Text {
  language: string;
  text: string;
  line: number;
}

function readUnit(reading: Reading, events: Iterator<XmlEvent, void>, languages: Set<string>): Unit {
  const { source: from, target: to } = reading.languages;
  const texts: Text[] = [];
  for (const { attributes, line } of childrenOf(events, ["tuv"])) {
    const language = attributes.get("lang") ?? "";
    if (languages.size < MOST_NOTED_LANGUAGES) languages.add(language);
    for (const _ of childrenOf(events, ["seg"])) {
      const text = joinPieces(readPieces(events));
      if (texts.length < MOST_TEXTS && (from.names(language) || to.names(language)))
        texts.push({ language, text, line });
    }
  }
  const languageOf = ({ language }: Text): string => language;
  const [source, ...otherSources] = from.pick(texts, languageOf);
  const others = texts.filter((text) => text !== source);
  const [target, ...otherTargets] = to.pick(others, languageOf, { line: texts[0]?.line, textOf: ({ text }) => text });
  const repeated = [...otherSources, ...otherTargets].find((text) => text !== target);
  if (repeated) {
    const message = `The unit on line ${repeated.line} has a language twice. In such a unit, only the first is read.`;
    reading.warn("variants_skipped", message);
  }
  return { source: source?.text, target: target?.text };
}

const BREAK = Symbol("break");

/** Yields the texts of the element that has just opened, and a mark for each code that divides words. */
function* readPieces(events: Iterator<XmlEvent, void>): Generator<string | typeof BREAK> {
  for (let event = events.next().value; event && event.kind !== "close"; event = events.next().value) {
    if (event.kind === "text") yield event.text;
    else if (CODES.includes(event.name)) {
      const code = readElementText(events);
      if (BREAK_TYPE.test(event.attributes.get("type") ?? "") || BREAK_CODE.test(code)) yield BREAK;
    } else yield* readPieces(events);
  }
}

/** A break becomes a space, unless there is one already, so that a segment still fits on a line of plain text. */
function joinPieces(pieces: Iterable<string | typeof BREAK>): string {
  const texts: string[] = [];
  let isBroken = false;
  for (const piece of pieces) {
    if (piece === BREAK) isBroken = true;
    else if (piece) {
      if (isBroken && /\S/.test(texts.at(-1)?.at(-1) ?? "") && /^\S/.test(piece)) texts.push(" ");
      texts.push(piece);
      isBroken = false;
    }
  }
  return texts.join("");
}
