import type { Reading } from "../files/reading.ts";
import { childrenOf, readElementText, readXml, rootOf, type XmlEvent, type XmlOpen } from "../files/xml.ts";
import { type GlossaryFormat, type GlossaryRow, lettersOf, refuseAsTooLong } from "./entries.ts";

// Each list has an element's names in TBX version 2, and then its name in version 3.
const ROOTS = ["martif", "tbx"];
const CONCEPTS = ["termentry", "conceptentry"];
const LANGUAGE_SECTIONS = ["langset", "langsec"];
const TERM_SECTIONS = ["tig", "ntig", "termsec"];
/** These elements hold the codes of another format, and no text of the term. */
const INLINE_CODES = ["bpt", "ept", "it", "ph"];
/** The `type` of a `<termNote>`, or an element's own name in the dialects that have one for each. */
const STATUSES = ["administrativestatus", "normativeauthorization", "usagestatus", "termstatus", "status"];
const TERM_FIELDS = ["term", "termnote", ...STATUSES];
const PREFERRED = /^preferred/;
const DEPRECATED = /^(?:deprecated|superseded|notrecommended|obsolete|forbidden)/;

interface Term {
  text: string;
  isPreferred: boolean;
  isDeprecated: boolean;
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
  const { source, target } = reading.languages;
  const events = readXml(reading);
  for (const { line } of childrenOf(events, CONCEPTS)) {
    const sources: Term[] = [];
    const byLanguage = new Map<string, Term[]>();
    for (const { attributes } of childrenOf(events, LANGUAGE_SECTIONS)) {
      const language = attributes.get("lang") ?? "";
      const terms = source.takes(language) ? sources : (byLanguage.get(language) ?? []);
      if (terms !== sources && target.names(language)) byLanguage.set(language, terms);
      for (const section of childrenOf(events, TERM_SECTIONS)) {
        if (terms.push(readTerm(events, section)) > reading.limits.glossaryEntries) refuseAsTooLong(reading, line);
      }
    }
    const filled = [...byLanguage].filter(([, terms]) => terms.some(({ text }) => text.trim()));
    const textOf = ([, terms]: [string, Term[]]): string => terms.map(({ text }) => text).join("|");
    const targets = target.pick(filled, ([language]) => language, { line, textOf }).flatMap(([, terms]) => terms);
    yield { sources, targets };
  }
  for (const choice of [source, target]) choice.refuseIfOnlySiblings();
}

function readTerm(events: Iterator<XmlEvent, void>, { line }: XmlOpen): Term {
  const term = { text: "", isPreferred: false, isDeprecated: false, line };
  for (const { name, attributes } of childrenOf(events, TERM_FIELDS)) {
    const text = readElementText(events, INLINE_CODES);
    if (name === "term") term.text = text;
    if (!STATUSES.includes(name === "termnote" ? lettersOf(attributes.get("type") ?? "") : name)) continue;
    term.isPreferred ||= PREFERRED.test(lettersOf(text));
    term.isDeprecated ||= DEPRECATED.test(lettersOf(text));
  }
  return term;
}

/** A deprecated source term still counts: a text that uses it needs the concept's translation all the same. */
function* rowsOf({ sources, targets }: Concept): Generator<GlossaryRow> {
  const accepted = targets.filter(({ isDeprecated }) => !isDeprecated);
  const preferred = accepted.find(({ isPreferred }) => isPreferred)?.text;
  for (const { text, line } of sources)
    yield { source: text, targets: accepted.map((term) => term.text), preferred, line };
}
