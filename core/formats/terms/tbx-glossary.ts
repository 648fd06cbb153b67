import type { Reading } from "../files/reading.ts";
import { childrenOf, readElementText, readXml, rootOf, type XmlEvent, type XmlOpen } from "../files/xml.ts";
import { type GlossaryFormat, type GlossaryRow, type GlossaryTerm, refuseAsTooLong } from "./entries.ts";
import { fieldNamed, lettersOf, type Mark, marksOf } from "./marks.ts";
import type { Remarks } from "./remarks.ts";

// Each list has an element's names in TBX version 2, then its name in version 3, and then MultiTerm's.
const ROOTS = ["martif", "tbx", "mtf"];
const CONCEPTS = ["termentry", "conceptentry", "conceptgrp"];
const LANGUAGE_SECTIONS = ["langset", "langsec", "languagegrp"];
const TERM_SECTIONS = ["tig", "ntig", "termsec", "termgrp"];
/** These elements hold the codes of another format, and no text of the term. */
const INLINE_CODES = ["bpt", "ept", "it", "ph"];
/** These elements name their field in `type`. Some dialects have an element for each field instead. */
const TYPED_FIELDS = ["termnote", "descrip", "admin"];
const STATUS_ELEMENTS = ["administrativestatus", "normativeauthorization", "usagestatus", "termstatus", "status"];
const FLAG_ELEMENTS = ["forbidden", "casesensitive", "translatable"];
const USAGE_ELEMENTS = ["usagenote", "geographicalusage", "customersubset", "projectsubset"];
const FIELDS = [...TYPED_FIELDS, ...STATUS_ELEMENTS, ...FLAG_ELEMENTS, ...USAGE_ELEMENTS];
/** These fields only describe a term, so they are skipped silently. Any other that is not read is reported. */
const DESCRIPTIVE =
  /^(?:definition|description|explanation|context|example|partofspeech|pos|(?:grammatical)?(?:gender|number)|termtype|source|subject(?:field)?|domain|reliabilitycode|(?:concept|term|entry)?id|(?:created|(?:last)?modified|updated)(?:by|at|on)|)$/;

/** TermBase eXchange, versions 2 and 3 (ISO 30042), and MultiTerm's XML, which has the same three levels. */
export const tbxGlossary: GlossaryFormat = {
  recognises: ({ text }) => ROOTS.includes(rootOf(text) ?? ""),
  readGlossary(reading, { add, remarks }) {
    for (const concept of readConcepts(reading, remarks)) if (concept.sources.length > 0) add(concept);
  },
};

type Events = Iterator<XmlEvent, void>;

interface Section {
  language: string;
  terms: GlossaryTerm[];
}

function* readConcepts(reading: Reading, remarks: Remarks): Generator<GlossaryRow> {
  const { source, target } = reading.languages;
  const events = readXml(reading);
  for (const { line } of childrenOf(events, CONCEPTS)) {
    const sources: GlossaryTerm[] = [];
    const byLanguage = new Map<string, GlossaryTerm[]>();
    const marks = new Set<Mark>();
    for (const child of childrenOf(events, [...LANGUAGE_SECTIONS, ...FIELDS])) {
      if (FIELDS.includes(child.name)) {
        for (const mark of readField(events, child, remarks)) marks.add(mark);
        continue;
      }
      const section = readSection(reading, events, child, remarks);
      const terms = source.takes(section.language) ? sources : (byLanguage.get(section.language) ?? []);
      if (terms !== sources && target.names(section.language)) byLanguage.set(section.language, terms);
      for (const term of section.terms) {
        if (terms.push(term) > reading.limits.glossaryEntries) refuseAsTooLong(reading, line);
      }
    }
    const filled = [...byLanguage].filter(([, terms]) => terms.some(({ text }) => text.trim()));
    const textOf = ([, terms]: [string, GlossaryTerm[]]): string => JSON.stringify(terms);
    const targets = target.pick(filled, ([language]) => language, { line, textOf }).flatMap(([, terms]) => terms);
    yield { sources: withMarks(sources, marks), targets: withMarks(targets, marks), line };
  }
  for (const choice of [source, target]) choice.refuseIfOnlySiblings();
}

/** Gives no terms for a language that is neither of the pair's. */
function readSection(reading: Reading, events: Events, { attributes, line }: XmlOpen, remarks: Remarks): Section {
  const { source, target } = reading.languages;
  let language = attributes.get("lang") ?? "";
  const terms: GlossaryTerm[] = [];
  const marks = new Set<Mark>();
  for (const child of childrenOf(events, ["language", ...TERM_SECTIONS, ...FIELDS])) {
    // MultiTerm begins the section with `<language type="German" lang="DE"/>`.
    if (child.name === "language") language = child.attributes.get("lang") ?? child.attributes.get("type") ?? "";
    if (child.name === "language" || !(source.names(language) || target.names(language))) readElementText(events);
    else if (FIELDS.includes(child.name)) for (const mark of readField(events, child, remarks)) marks.add(mark);
    else if (terms.push(readTerm(events, remarks)) > reading.limits.glossaryEntries) refuseAsTooLong(reading, line);
  }
  return { language, terms: withMarks(terms, marks) };
}

function readTerm(events: Events, remarks: Remarks): GlossaryTerm {
  let text = "";
  const marks = new Set<Mark>();
  for (const child of childrenOf(events, ["term", ...FIELDS])) {
    if (child.name === "term") text = readElementText(events, INLINE_CODES);
    else for (const mark of readField(events, child, remarks)) marks.add(mark);
  }
  return { text, marks: [...marks] };
}

function readField(events: Events, element: XmlOpen, remarks: Remarks): Mark[] {
  const value = readElementText(events);
  const name = TYPED_FIELDS.includes(element.name) ? (element.attributes.get("type") ?? "") : element.name;
  const field = fieldNamed(name);
  if (field) return marksOf({ field, name, value, line: element.line }, remarks);
  if (value.trim() && !DESCRIPTIVE.test(lettersOf(name))) remarks.add("fields_ignored", name);
  return [];
}

/** A field of a concept or a language holds for each of its terms. */
function withMarks(terms: GlossaryTerm[], shared: Set<Mark>): GlossaryTerm[] {
  return shared.size === 0 ? terms : terms.map(({ text, marks = [] }) => ({ text, marks: [...marks, ...shared] }));
}
