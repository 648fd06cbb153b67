import { readElementText, readXml, rootOf, type XmlEvent, type XmlOpen } from "../containers/xml.ts";
import type { Reading } from "../reading.ts";
import { languageTest } from "./language-test.ts";
import type { GlossaryFormat, GlossaryRow } from "./term-format.ts";

// Version 2's name comes first, and then version 3's.
const ROOTS = ["martif", "tbx"];
const CONCEPTS = ["termentry", "conceptentry"];
const LANGUAGE_SECTIONS = ["langset", "langsec"];
const TERM_SECTIONS = ["tig", "ntig", "termsec"];
/** These hold the codes of another format, and no text of the term. */
const INLINE_CODES = ["bpt", "ept", "it", "ph"];
/** The `type` of a `<termNote>`, or an element's own name in the dialects that have one for each. */
const STATUSES = ["administrativestatus", "normativeauthorization", "usagestatus", "termstatus", "status"];
const PREFERRED = /^preferred/;
const DEPRECATED = /^(?:deprecated|superseded|notrecommended|obsolete|forbidden)/;

interface Term {
  text: string;
  status: string;
  line: number;
}

type Concept = Record<"sources" | "targets", Term[]>;

/** TermBase eXchange, versions 2 and 3 (ISO 30042). */
export const tbxGlossary: GlossaryFormat = {
  recognises: ({ text }) => ROOTS.includes(rootOf(text) ?? ""),
  readGlossary(reading, add) {
    for (const concept of readConcepts(reading)) for (const row of rowsOf(concept)) add(row);
  },
};

function* readConcepts(reading: Reading): Generator<Concept> {
  const [isSource, isTarget] = [languageTest(reading.langs.source), languageTest(reading.langs.target)];
  const events = readXml(reading);
  let concept: Concept = { sources: [], targets: [] };
  let language = "";
  for (const event of events) {
    if (event.kind === "open" && LANGUAGE_SECTIONS.includes(event.name)) {
      language = event.attributes.get("lang") ?? "";
    } else if (event.kind === "open" && TERM_SECTIONS.includes(event.name)) {
      const term = readTerm(events, event);
      if (isSource(language)) concept.sources.push(term);
      else if (isTarget(language)) concept.targets.push(term);
    } else if (event.kind === "close" && CONCEPTS.includes(event.name)) {
      yield concept;
      concept = { sources: [], targets: [] };
    }
  }
}

function readTerm(events: Iterator<XmlEvent, void>, section: XmlOpen): Term {
  const term = { text: "", status: "", line: section.line };
  for (let event = events.next().value; event; event = events.next().value) {
    if (event.kind === "close" && event.name === section.name) break;
    if (event.kind !== "open") continue;
    const category = event.name === "termnote" ? (event.attributes.get("type") ?? "") : event.name;
    if (category === "term") term.text = readElementText(events, INLINE_CODES);
    else if (STATUSES.includes(bare(category)) && !DEPRECATED.test(term.status)) {
      term.status = bare(readElementText(events));
    }
  }
  return term;
}

/** A deprecated source term still counts: a text that uses it needs the concept's translation all the same. */
function* rowsOf({ sources, targets }: Concept): Generator<GlossaryRow> {
  const accepted = targets.filter(({ status }) => !DEPRECATED.test(status)).map(({ text }) => text);
  const preferred = targets.find(({ status }) => PREFERRED.test(status))?.text;
  for (const { text, line } of sources) yield { source: text, targets: accepted, preferred, line };
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^a-z]+/g, "");
}
