/** Turns the rows of a glossary, in any format, into entries: it reads their notation, and applies their marks. */
import { quote } from "../../base/wording.ts";
import type { GlossaryEntry } from "../../terms/glossary.ts";
import type { Reading } from "../files/reading.ts";
import { type GlossaryFormat, type GlossaryRow, type GlossaryTerm, refuseAsTooLong } from "./entries.ts";
import type { Mark } from "./marks.ts";
import { type Phrase, readCell } from "./notation.ts";
import { Remarks } from "./remarks.ts";

/** The entries of a glossary, tidied and within the limits. `condition` names the one that hands it out, if any does. */
export function collectGlossary(reading: Reading, format: GlossaryFormat, condition?: string): GlossaryEntry[] {
  const { glossaryEntries, termCharacters } = reading.limits;
  const entries: GlossaryEntry[] = [];
  const remarks = new Remarks();
  let rows = 0;
  const add = (row: GlossaryRow): void => {
    if (++rows > glossaryEntries) refuseAsTooLong(reading, row.line);
    const texts = [...row.sources, ...row.targets].map(({ text }) => text);
    const flaw = row.flaw ?? (texts.some(({ length }) => length > termCharacters) ? "tooLong" : undefined);
    const before = entries.length;
    for (const entry of flaw ? [] : entriesOf(reading, row, remarks)) {
      if (entry.targets.length === 0 && !entry.forbidden) continue;
      if (entries.push(entry) > glossaryEntries) refuseAsTooLong(reading, row.line);
    }
    if (entries.length === before) reading.flawed.add(flaw ?? "incomplete", texts, row.line);
  };
  format.readGlossary(reading, { add, remarks, condition });
  reading.refuseIfReported();
  if (entries.length === 0) {
    const { source, target } = reading.langs;
    const { code, message, line } = reading.flawed.firstProblem() ?? {
      code: "empty_glossary",
      message: `The glossary has no entry with both a source in "${source}" and a target in "${target}". Check the file and the language pair.`,
    };
    reading.refuse(code, message, line);
  }
  remarks.warn(reading);
  return entries;
}

interface MarkedPhrase extends Phrase {
  marks: Mark[];
}

/** Some glossaries write this in place of a target. */
const NO_TRANSLATION = /^\s*[[(]?(?:do not|don['’]t) translate[\])]?\.?\s*$/i;

/** Each source term of a row is an entry. A deprecated one counts too: a text that uses it needs its translation. */
function* entriesOf(reading: Reading, row: GlossaryRow, remarks: Remarks): Generator<GlossaryEntry> {
  const targetTerms = row.targets.map(
    (term): GlossaryTerm => (NO_TRANSLATION.test(term.text) ? { text: "", marks: ["doNotTranslate"] } : term),
  );
  const sources = phrasesOf(row.sources, targetTerms, "source");
  const targets = phrasesOf(targetTerms, row.sources, "target");
  const ofTargets = new Set(targetTerms.flatMap(({ marks = [] }) => marks));
  // A name that is not translated may be listed in the target's language alone.
  if (sources.length === 0 && ofTargets.has("doNotTranslate")) sources.push(...targets.splice(0));
  // "input / output" beside "Eingabe / Ausgabe" may be two terms, so each part gets only its own counterpart.
  const parts = sources.length === 1 && targets.length === 1 ? sources[0].alternatives.length : 0;
  const isParallel = parts > 1 && parts === targets[0].alternatives.length;
  for (const phrase of [...sources, ...targets]) remarkOn(phrase, row.line, isParallel, remarks);

  const allForms = formsOf(targets);
  for (const { alternatives, marks } of sources) {
    for (const [part, spellings] of alternatives.entries()) {
      const forms = isParallel ? formsOf([{ ...targets[0], alternatives: [targets[0].alternatives[part]] }]) : allForms;
      for (const { text, mark } of spellings) {
        reading.tally("termForms", Math.max(forms.length, row.targets.length), row.line);
        const entry = entryOf(text, forms, [...marks, ...ofTargets, ...(mark ? [mark] : [])]);
        const overruled = entry.doNotTranslate && forms.find((form) => form.text !== text && !isForbidden(form));
        if (overruled) {
          const detail = `on line ${row.line}, which is marked as not to be translated, so ${quote(overruled.text)} is not accepted`;
          remarks.add("ambiguous_terms", text, detail);
        }
        yield entry;
      }
    }
  }
}

function phrasesOf(terms: GlossaryTerm[], opposite: GlossaryTerm[], side: "source" | "target"): MarkedPhrase[] {
  const oppositeText = opposite.at(0)?.text ?? "";
  return terms.flatMap(({ text, marks = [] }) =>
    readCell(text, oppositeText, side).map((phrase) => ({ ...phrase, marks })),
  );
}

function formsOf(phrases: MarkedPhrase[]): Required<GlossaryTerm>[] {
  return phrases.flatMap(({ alternatives, marks }) =>
    alternatives.flat().map(({ text, mark }) => ({ text, marks: mark ? [...marks, mark] : marks })),
  );
}

function remarkOn(
  { written, alternatives, isAmbiguous }: Phrase,
  line: number,
  isParallel: boolean,
  remarks: Remarks,
): void {
  const isDoubtful = isAmbiguous || isParallel;
  if (!isDoubtful && alternatives[0][0].text === written) return;
  const texts = alternatives.flat().map(({ text }) => quote(text));
  const readAs =
    alternatives[0][0].text === written && texts.length === 1 ? "written" : texts.slice(0, 5).join(" and ");
  const detail = `on line ${line}, read as ${readAs}${isParallel ? " and paired in order" : ""}`;
  remarks.add(isDoubtful ? "ambiguous_terms" : "terms_rewritten", written, detail);
}

function isForbidden({ marks }: Required<GlossaryTerm>): boolean {
  return marks.includes("forbidden");
}

/** Of `entryMarks`, only those count that hold for a whole entry. */
function entryOf(source: string, forms: Required<GlossaryTerm>[], entryMarks: Mark[]): GlossaryEntry {
  const has = (mark: Mark): true | undefined =>
    entryMarks.includes(mark) || forms.some(({ marks }) => marks.includes(mark)) || undefined;
  const doNotTranslate = has("doNotTranslate");
  const forbidden = new Set(forms.filter(isForbidden).map(({ text }) => text));
  if (doNotTranslate) forbidden.delete(source);
  const accepted = doNotTranslate ? [{ text: source, marks: [] }] : forms.filter(({ text }) => !forbidden.has(text));
  const entry = {
    source,
    targets: [...new Set(accepted.map(({ text }) => text))],
    preferred: accepted.find(({ marks }: Required<GlossaryTerm>) => marks.includes("preferred"))?.text,
    forbidden: forbidden.size > 0 ? [...forbidden] : undefined,
    caseSensitive: has("caseSensitive"),
    doNotTranslate,
  };
  // Copy the entry to save memory: a sliced string keeps the file's whole text alive, and a grown list has spare
  // capacity.
  return JSON.parse(JSON.stringify(entry));
}
