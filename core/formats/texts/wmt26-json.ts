import * as z from "zod";
import {
  type Condition,
  type Labelled,
  type Labels,
  type Occurrence,
  type Sentence,
  type SourceSegment,
  type TestSet,
  tagOf,
} from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import { fieldsOf, filledField, listOf, nameField, optional, parseField, readJson, textField } from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import { checkLanguage } from "../segments/checks.ts";
import type { FileSegment, FullSource, ParsedTestSet, Row, WritableFormat } from "../segments/format.ts";
import { inDomain } from "../segments/labels.ts";
import { collectRows, formsOf, testSetOf } from "../segments/rows.ts";
import { glossaryTableOf, readEntries, readGlossaryTable, refuseAsTooLong } from "../terms/entries.ts";

const OWN_KEY = /"(?:paragraph_delimiter|document_id)"\s*:/i;
/** This tells a JSON list of strings from plain text that begins with a bracket, by how the list's first line ends. */
const LIST_OF_STRINGS = /^\[(?:[ \t\r]*\n\s*(?:"|null)|\s*(?:"|null\b)[^\n]*(?:$|["l]\s*,\s*\n\s*"))/;

/** The format of the WMT26 terminology task: an object for a test set, and a list of documents for an output. */
export const wmt26Json: WritableFormat<"wmt26"> = {
  name: "wmt26",
  title: "WMT26 JSON",
  extension: "json",
  mediaType: "application/json; charset=utf-8",
  holdsGlossary: true,
  recognises,
  readEntries: (reading, _role, fullSource) => (fullSource ? readDocumentStrings(reading, fullSource) : []),
  readTestSet,
  writeSource,
};

function recognises(reading: Reading): boolean {
  const text = reading.text.trim();
  if (!text.startsWith("{")) return LIST_OF_STRINGS.test(text);
  const lineEnd = text.indexOf("\n");
  const isJsonLines = lineEnd !== -1 && text.slice(0, lineEnd).trimEnd().endsWith("}");
  return !isJsonLines && /^\{\s*"/.test(text) && OWN_KEY.test(text) && /"documents"\s*:/i.test(text);
}

/**
 * WMT26 gave teams two files, and this joins them: `documents` is its text file, and `terms` one mode of its terms
 * file.
 */
function writeSource(fullSource: FullSource, { handout, glossary = [] }: Condition): string {
  const delimiter = delimiterOf(fullSource);
  const file = {
    source_lang: tagOf(fullSource.langs, "source"),
    target_lang: tagOf(fullSource.langs, "target"),
    paragraph_delimiter: delimiter ?? null,
    terms: glossaryTableOf([...glossary, ...[...new Set(handout)].flat()]),
    documents: documentsOf(fullSource).map((paragraphs) => joinParagraphs(paragraphs, delimiter)),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

// Reading a test set

const forms = listOf(textField, "a list of forms");
const term = z
  .object(
    {
      source: filledField,
      target: textField,
      glossary_targets: optional(forms),
      target_inflected: optional(textField),
    },
    'an object with "source" and "target"',
  )
  .transform(({ source, target, glossary_targets = [], target_inflected = "" }): Occurrence => {
    const annotated = distinct([target, target_inflected]);
    const targets = distinct([target, ...glossary_targets, target_inflected]);
    return { source, targets, ...(annotated.length > 0 && { annotated }) };
  })
  .refine(({ targets }) => targets.length > 0, 'a "target" that is not blank');
const segment = z.object(
  {
    source: optional(textField),
    reference: optional(textField),
    terms: optional(listOf(term, "a list of terms")),
    seen_as_sample: optional(z.boolean("true or false")),
  },
  'an object with "terms"',
);
const sampleTerm = z.object({ source: textField }, 'an object with "source"');
const sampleTerms = z
  .object({ terms: optional(listOf(sampleTerm, "a list of terms")) }, 'an object with "source" and "target"')
  .transform(({ terms = [] }) => terms.map(({ source }) => source));
const paragraph = z.object(
  { source: textField, reference: optional(textField), segments: optional(listOf(segment, "a list of segments")) },
  'an object with "source" and "reference"',
);
const document = z.object(
  { document_id: nameField, paragraphs: listOf(paragraph, "a list of one or more paragraphs", 1) },
  'an object with "document_id" and "paragraphs", as in the file that has the references',
);
const entries = z.array(z.unknown(), "a list of entries");
const glossaries = z.object(
  { proper: optional(entries), random: optional(entries) },
  'an object with "proper" and "random"',
);

const termTable = z.custom<object>(
  (value) => typeof value === "object" && !Array.isArray(value),
  "an object of source terms and their targets",
);

function readTestSet(reading: Reading): ParsedTestSet {
  const file = readJson(reading);
  // WMT26's own text file is the bare list of documents.
  const fields = fieldsOf(Array.isArray(file) ? { documents: file } : Object(file));
  const field = <Value>(key: string, shape: z.ZodType<Value>): Value | undefined =>
    parseField(reading, { fields }, key, shape);
  checkLanguage(reading, "source", field("source_lang", optional(textField)));
  checkLanguage(reading, "reference", field("target_lang", optional(textField)));
  const paragraphDelimiter = field("paragraph_delimiter", optional(textField));
  const listed = fields.get("documents");
  if (Array.isArray(listed) && typeof listed[0] === "string") {
    const texts = field("documents", listOf(textField, "a list of documents")) ?? [];
    const glossary = readGlossaryTable(reading, field("terms", optional(termTable)) ?? {});
    const testSet = sourceOfDocuments(reading, texts, paragraphDelimiter);
    return { testSet, ...(glossary.length > 0 && { glossaries: testSet.segments.map(() => glossary) }) };
  }
  const isTrack2 = fields.get("track") === 2 || fields.get("track") === "2";
  const declared = isTrack2
    ? sampleConditions(reading)
    : glossaryConditions(reading, field("glossary", optional(glossaries)));
  const documents = field("documents", listOf(document, "a list of documents")) ?? [];
  const sampled = isTrack2 && (field("samples", optional(listOf(sampleTerms, "a list of samples"))) ?? []);
  const labelling = {
    ...inDomain(field("domain", optional(textField))),
    inSamples: sampled ? new Set(sampled.flat()) : undefined,
  };
  const rows = documents.values().flatMap((each) => rowsOf(each, labelling));
  const testSet = testSetOf(reading, collectRows(reading, rows));
  const conditions = declared?.map((each) => ({ ...each, handout: testSet.segments.map(() => []) }));
  return {
    testSet: { ...testSet, ...(conditions && { conditions }), ...(paragraphDelimiter && { paragraphDelimiter }) },
  };
}

/** In the source that teams get, a document is one string, and has no id. */
function sourceOfDocuments(reading: Reading, texts: string[], paragraphDelimiter: string | undefined): TestSet {
  const rows = texts
    .values()
    .flatMap((text, doc) =>
      (paragraphDelimiter ? text.split(paragraphDelimiter) : [text]).map(
        (source, index): Row => ({ id: String(index + 1), doc: String(doc + 1), source, references: [], terms: [] }),
      ),
    );
  return { ...testSetOf(reading, collectRows(reading, rows)), ...(paragraphDelimiter && { paragraphDelimiter }) };
}

/** `labels` go to every paragraph. */
interface Labelling extends Labelled {
  /** In track 2, these source terms are annotated in the sample translations. */
  inSamples?: Set<string>;
}

/**
 * WMT26 marks the sentences that teams saw as samples. A paragraph is what gets scored, so their occurrences take the
 * label.
 */
function sampleLabels(isSeen: boolean, isInSamples: boolean): Labels {
  return { sentence: isSeen ? "seen" : "unseen", term: isInSamples ? "in samples" : "not in samples" };
}

function rowsOf({ document_id: doc, paragraphs }: z.infer<typeof document>, { labels, inSamples }: Labelling): Row[] {
  const occurrencesIn = ({ terms = [], seen_as_sample: isSeen = false }: z.infer<typeof segment>): Occurrence[] =>
    inSamples ? terms.map((each) => ({ ...each, labels: sampleLabels(isSeen, inSamples.has(each.source)) })) : terms;
  return paragraphs.map(({ source, reference, segments = [] }, index) => ({
    id: String(index + 1),
    doc,
    source,
    references: reference === undefined ? [] : [reference],
    terms: segments.flatMap(occurrencesIn),
    labels,
    sentences: segments.flatMap(sentenceOf),
  }));
}

function sentenceOf({ source, reference, terms = [] }: z.infer<typeof segment>): Sentence[] {
  return source === undefined ? [] : [{ source, ...(reference !== undefined && { reference }), terms }];
}

type Declared = Omit<Condition, "handout">[];

function glossaryConditions(reading: Reading, given: z.infer<typeof glossaries> | undefined): Declared | undefined {
  if (!given) return undefined;
  const withTerms = (["proper", "random"] as const).flatMap((name) => {
    if (!given[name]) return [];
    if (given[name].length > reading.limits.glossaryEntries) refuseAsTooLong(reading);
    const glossary = readEntries(reading, given[name]).map(({ source, targets }) => ({
      source,
      targets: distinct(targets),
    }));
    reading.tally("termForms", formsOf(glossary));
    return { name, ...(glossary.length > 0 && { glossary }) };
  });
  return [...withTerms, { name: "noterm" }];
}

/** In track 2, teams got sample translations, and the file's glossary is the secret behind its annotations. */
function sampleConditions(reading: Reading): Declared {
  const message =
    'This is track 2, so no glossary is handed out. Nor are the sample translations yet: add the public file of them to the condition "sample", on the test set\'s page or with `termboard handout add`.';
  reading.warn("samples_not_handed_out", message);
  return [{ name: "sample" }, { name: "noterm" }];
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts)].filter((text) => text.trim());
}

// Reading an output

/** Reads an output, and yields an entry for each paragraph of each document, in order. */
function* readDocumentStrings(reading: Reading, fullSource: FullSource): Generator<FileSegment> {
  const documents = documentsOf(fullSource);
  const delimiter = delimiterOf(fullSource);
  for (const [index, text] of readList(reading, documents.length).entries()) {
    const due = documents[index];
    const name = `Document ${index + 1} (${quote(due[0].doc)})`;
    if (typeof text !== "string") {
      const message = `${name} is ${text === null ? "null" : "not a string"}. Give its translation as one string.`;
      reading.report("invalid_field", message);
      continue;
    }
    const paragraphs = splitParagraphs(text, delimiter, due.length, reading.limits.segments);
    if (paragraphs.length !== due.length) {
      const message = `${name} has ${count(paragraphs.length, "paragraph")}, but its source has ${due.length}. Put ${JSON.stringify(delimiter)} between the paragraphs, and nowhere else.`;
      reading.report("paragraph_count", message);
      continue;
    }
    warnOfBlankEnd(reading, name, paragraphs, due);
    for (const paragraph of paragraphs) yield { text: paragraph };
  }
}

function readList(reading: Reading, documents: number): unknown[] {
  const list = readJson(reading);
  if (!Array.isArray(list)) {
    const message =
      "This is the source or the test set. Send a JSON list, with each document's translation as a string.";
    return reading.refuse("source_as_output", message);
  }
  if (list.length === documents) return list;
  const message = `The file has ${count(list.length, "document")}, but the test set has ${count(documents, "document")}. Check that it is for this test set, and give one string for each document, in order.`;
  return reading.refuse("document_count", message);
}

/** A delimiter at the very end can make up for a paragraph that was skipped. */
function warnOfBlankEnd(reading: Reading, name: string, paragraphs: string[], due: SourceSegment[]): void {
  if (due.length === 1 || paragraphs[due.length - 1].trim() || !due[due.length - 1].source.trim()) return;
  const message = `${name} ends in an empty paragraph. If one was skipped instead, every later one is out of step.`;
  reading.warn("blank_last_lines", message);
}

// Documents and their paragraphs

/** Groups the neighbouring segments that belong to one document. */
export function documentsOf({ segments }: FullSource): SourceSegment[][] {
  const documents: SourceSegment[][] = [];
  for (const [index, segment] of segments.entries()) {
    if (segment.doc !== segments[index - 1]?.doc) documents.push([]);
    documents.at(-1)?.push(segment);
  }
  return documents;
}

/** Gives the test set's paragraph delimiter. The default is a line break, unless each document is a single segment. */
export function delimiterOf({ paragraphDelimiter, segments }: FullSource): string | undefined {
  return paragraphDelimiter ?? (segments.some(({ doc }, index) => doc === segments[index - 1]?.doc) ? "\n" : undefined);
}

/** A delimiter inside a paragraph becomes a space, so that the document divides as it should. */
function joinParagraphs(paragraphs: SourceSegment[], delimiter: string | undefined): string {
  if (delimiter === undefined) return paragraphs[0].source;
  return paragraphs.map(({ source }) => source.replaceAll(delimiter, " ")).join(delimiter);
}

/** Blank paragraphs after the last that is due are dropped, as blank lines at the end of a file are. */
function splitParagraphs(text: string, delimiter: string | undefined, due: number, most: number): string[] {
  if (delimiter === undefined) return [text];
  const divided = delimiter.includes("\n") && !delimiter.includes("\r") ? text.replaceAll("\r\n", "\n") : text;
  const parts = divided.split(delimiter, Math.min(most, divided.length) + 1);
  const isWhole = parts.length <= most;
  return isWhole && parts.slice(due).every((part) => !part.trim()) ? parts.slice(0, due) : parts;
}
