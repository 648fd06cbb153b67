import { count, listSome, quote } from "../../base/wording.ts";
import { sameLanguage } from "../../language/codes.ts";
import type { Reading } from "../files/reading.ts";
import { childrenOf, readElementText, readXml, rootOf, type XmlEvent } from "../files/xml.ts";
import { type Entry, entryOfPair, type Format, type Role } from "../segments/format.ts";

/** These elements hold the formatting codes of the original document, which are no part of the text. */
const CODES = ["bpt", "ept", "it", "ph", "ut"];
const MOST_NOTED_LANGUAGES = 10;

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

function* readEntries(reading: Reading, role: Role): Generator<Entry> {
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
  const both = `both "${reading.langs.source}" and "${reading.langs.target}"`;
  if (pairs === 0) {
    const message = `No unit has ${both}. The file has ${listSome([...languages].map(quote)) || "no xml:lang"}. Check the language pair.`;
    reading.refuse("wrong_language", message);
  }
  const message = `Units that do not have ${both} are left out: ${count(skipped.length, "unit")} (line ${listSome(skipped)}).`;
  reading.warn("units_skipped", message);
}

function readUnit(reading: Reading, events: Iterator<XmlEvent, void>, languages: Set<string>): Unit {
  const unit: Unit = {};
  for (const variant of childrenOf(events, ["tuv"])) {
    const language = variant.attributes.get("lang") ?? "";
    if (languages.size < MOST_NOTED_LANGUAGES) languages.add(language);
    for (const _ of childrenOf(events, ["seg"])) {
      const text = readElementText(events, CODES);
      const matching = (["source", "target"] as const).filter((side) => sameLanguage(language, reading.langs[side]));
      const free = matching.find((side) => unit[side] === undefined);
      if (free) unit[free] = text;
      else if (matching.length > 0) {
        const message = `The unit on line ${variant.line} has a language twice. In such a unit, only the first is read.`;
        reading.warn("variants_skipped", message);
      }
    }
  }
  return unit;
}
