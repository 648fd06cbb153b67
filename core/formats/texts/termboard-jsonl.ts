import * as z from "zod";
import { packCondition, SAME } from "../../base/repeated-handouts.ts";
import {
  allSegments,
  type Condition,
  DEFAULT_CONDITION,
  type HandoutTerm,
  hasReferences,
  type Occurrence,
  type TermRules,
  type TestSet,
} from "../../base/test-set.ts";
import { quote } from "../../base/wording.ts";
import { sameLanguage } from "../../language/codes.ts";
import { hasRules, mergeRules, rulesOf } from "../../terms/rules.ts";
import { acceptedForms, accepts } from "../../terms/segment-terms.ts";
import {
  filledField,
  firstKeys,
  isJsonLines,
  JSON_LINES_FILE,
  type JsonLine,
  listOf,
  nameField,
  optional,
  parseField,
  readJsonLines,
  textField,
  warnOfOtherKeys,
  writeJsonLines,
} from "../files/json.ts";
import type { Reading } from "../files/reading.ts";
import type { FullSource, Row, WritableFormat } from "../segments/format.ts";
import { labelFaults, labelsField } from "../segments/labels.ts";
import { collectRows, formsOf, testSetOf, withHandoutDue } from "../segments/rows.ts";
import { readEntries } from "../terms/entries.ts";
import { HandoutLines, readJsonOutput } from "./jsonl.ts";

/** A glossary is spread over the first lines, so that none of them passes the limit on a line. */
const ENTRIES_A_LINE = 1000;

/** Termboard's own format, which can hold everything that a test set has. */
export const termboardJsonl: WritableFormat<"jsonl"> = {
  name: "jsonl",
  title: "Termboard JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries: (reading) =>
    readJsonOutput(reading, { translation: "translation", source: "source", id: "id", doc: "doc" }),
  readTestSet(reading) {
    const testSet = readJsonlTestSet(reading);
    // An export has the key even where its lists are empty, and a downloaded source never does.
    return hasReferences(testSet) || firstKeys(reading).includes("references") ? { testSet } : withHandoutDue(testSet);
  },
  writeSource,
};

/** Writes a whole test set. Reading the result gives the same test set back. */
export function writeTestSet(testSet: TestSet): string {
  const { conditions, paragraphDelimiter } = testSet;
  const segments = allSegments(testSet);
  const declared = conditions.some(
    ({ name, handout, glossary }) => name !== DEFAULT_CONDITION || glossary || handout.some((terms) => terms.length),
  );
  const packed = conditions.map(packCondition);
  const conditionsAt = (index: number): object[] =>
    packed.map(({ name, handout, glossary = [] }) => ({
      name,
      terms: handout[index],
      glossary: shareOf(glossary, index, segments.length),
    }));
  return writeJsonLines(
    segments.map((segment, index) => ({
      id: segment.id,
      doc: segment.doc,
      source: segment.source,
      ...("references" in segment
        ? { references: segment.references, terms: segment.terms, labels: segment.labels, sentences: segment.sentences }
        : { scored: false }),
      conditions: declared ? conditionsAt(index) : undefined,
      delimiter: index === 0 ? paragraphDelimiter : undefined,
    })),
  );
}

function shareOf(glossary: HandoutTerm[], line: number, lines: number): HandoutTerm[] | undefined {
  const size = Math.max(ENTRIES_A_LINE, Math.ceil(glossary.length / lines));
  return line * size < glossary.length ? glossary.slice(line * size, (line + 1) * size) : undefined;
}

function recognises(reading: Reading): boolean {
  if (!isJsonLines(reading.text)) return false;
  const keys = firstKeys(reading);
  // If no line parses, this format takes the file, so that its reader reports what is wrong with the JSON.
  if (keys.length === 0) return true;
  // The key "id" is the segment's id, though it is also the code of Indonesian.
  const hasTargetKey = keys.some((key) => key !== "id" && sameLanguage(key, reading.langs.target));
  return keys.includes("references") || (!hasTargetKey && (keys.includes("source") || keys.includes("translation")));
}

function writeSource({ segments }: FullSource, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ id, doc, source }, index) => ({
      id,
      doc,
      source,
      terms: handout[index].map((term) => ({ source: term.source, targets: term.targets, ...rulesOf(term) })),
    })),
  );
}

// Reading a test set

const TERM = 'an object with "source" and "targets"';
const span = z.tuple([z.int("a whole number"), z.int("a whole number")], "[start, end]");
const flag = optional(z.boolean("true or false")).transform((value) => value || undefined);
const RULES = {
  forbidden: optional(listOf(filledField, "a list of forms")),
  caseSensitive: flag.optional(),
  doNotTranslate: flag.optional(),
};
const ruledTerm = z.object({ source: filledField, targets: listOf(filledField, "a list of forms"), ...RULES });
const occurrence = z
  .object(
    {
      source: filledField,
      targets: listOf(filledField, "a list of one or more forms"),
      preferred: optional(filledField),
      sourceSpan: optional(span),
      referenceSpan: optional(span),
      ruledOut: optional(listOf(filledField, "a list of words")),
      annotated: optional(listOf(filledField, "a list of forms")),
      labels: optional(labelsField),
      ...RULES,
    },
    TERM,
  )
  .refine(hasForms, { path: ["targets"], error: "a list of one or more forms" })
  .transform(withoutGaps);
const sentence = z
  .object(
    { source: textField, reference: optional(textField), terms: optional(listOf(occurrence, "a list of terms")) },
    'an object with "source"',
  )
  .transform(({ source, reference, terms = [] }) => ({ source, ...(reference !== undefined && { reference }), terms }));
const entries = z.array(z.unknown(), "a list of terms");
const condition = z.object(
  { name: nameField, terms: z.union([entries, z.literal(SAME)], "a list of terms"), glossary: optional(entries) },
  'an object with "name" and "terms"',
);

/** The keys of a line of a test set. */
export const FIELDS = {
  id: optional(nameField),
  doc: optional(nameField),
  source: optional(textField),
  references: listOf(textField, "a list of one or more strings", 1),
  scored: optional(z.boolean("true or false")),
  terms: optional(listOf(occurrence, "a list of terms")),
  labels: optional(labelsField),
  sentences: optional(listOf(sentence, "a list of sentences")),
  conditions: optional(listOf(condition, "a list of conditions")),
  delimiter: optional(z.string("a string").min(1, "a string that is not empty")),
};

function hasForms({ targets, forbidden = [] }: HandoutTerm): boolean {
  return targets.length + forbidden.length > 0;
}

function withoutGaps(occurrence: Occurrence): Occurrence {
  const { source, targets, preferred, sourceSpan, referenceSpan, ruledOut, annotated, labels } = occurrence;
  return {
    source,
    targets,
    ...(preferred && { preferred }),
    ...(sourceSpan && { sourceSpan }),
    ...(referenceSpan && { referenceSpan }),
    ...(ruledOut?.length ? { ruledOut } : {}),
    ...rulesOf(occurrence),
    ...(annotated?.length ? { annotated } : {}),
    ...(labels && { labels }),
  };
}

/** What any line may say about the test set as a whole. */
interface Shared {
  delimiter?: string;
  handouts: HandoutLines;
  /** This has each condition's glossary, in the parts that the lines give. */
  glossaries: Map<string, HandoutTerm[][]>;
}

function readJsonlTestSet(reading: Reading): TestSet {
  const shared: Shared = { handouts: new HandoutLines(reading), glossaries: new Map() };
  const testSet = testSetOf(reading, collectRows(reading, readRows(reading, shared)));
  for (const fault of labelFaults(testSet.segments, reading.limits).values()) {
    reading.refuse("invalid_label", `${fault} Change it, or leave it out.`);
  }
  const conditions = testSet.conditions.map((condition) => {
    const glossary = shared.glossaries.get(condition.name)?.flat();
    return glossary ? { ...condition, glossary } : condition;
  });
  return { ...testSet, conditions, ...(shared.delimiter && { paragraphDelimiter: shared.delimiter }) };
}

/** These show that a file is meant to have references, even under a wrong key, so that a line without any is a fault. */
const SIGN_OF_REFERENCES = /"(?:ref(?:erence)?s?|translation)"\s*:(?!\s*\[\s*\])|"scored"\s*:\s*false/i;

function* readRows(reading: Reading, shared: Shared): Generator<Row> {
  // A test set may do without a source, but then on every line.
  const hasSource = firstKeys(reading).includes("source");
  const sourceField = hasSource ? textField : FIELDS.source;
  const needsReferences = !hasSource || SIGN_OF_REFERENCES.test(reading.text);
  for (const json of readJsonLines(reading)) {
    warnOfOtherKeys(reading, json, Object.keys(FIELDS));
    shared.delimiter ??= parseField(reading, json, "delimiter", FIELDS.delimiter);
    const handouts = readHandouts(reading, json, shared);
    const id = parseField(reading, json, "id", FIELDS.id);
    const doc = parseField(reading, json, "doc", FIELDS.doc);
    const source = parseField(reading, json, "source", sourceField) ?? "";
    const isScored = parseField(reading, json, "scored", FIELDS.scored) ?? true;
    const references = isScored && needsReferences ? parseField(reading, json, "references", FIELDS.references) : [];
    const terms = (isScored && parseField(reading, json, "terms", FIELDS.terms)) || [];
    const labels = isScored ? parseField(reading, json, "labels", FIELDS.labels) : undefined;
    const sentences = isScored ? parseField(reading, json, "sentences", FIELDS.sentences) : undefined;
    if (!references) continue;
    const row = { line: json.line, id, doc, source, references, terms, labels, sentences, handouts };
    for (const term of terms) checkOccurrence(reading, row, term);
    yield row;
  }
}

function readHandouts(reading: Reading, json: JsonLine, shared: Shared): Map<string, HandoutTerm[]> {
  const conditions = parseField(reading, json, "conditions", FIELDS.conditions) ?? [];
  const parse = (items: unknown[]): HandoutTerm[] => items.flatMap((item) => readHandedOut(reading, item, json.line));
  const handouts = new Map(
    conditions.map(({ name, terms }) => [name, shared.handouts.read(name, terms, json.line, parse)]),
  );
  if (handouts.size < conditions.length) {
    reading.report("invalid_field", '"conditions" has a name twice. List each condition once.', json.line);
  }
  for (const { name, glossary: items = [] } of conditions) {
    const glossary = parse(items);
    if (glossary.length === 0) continue;
    reading.tally("termForms", formsOf(glossary), json.line);
    const parts = shared.glossaries.get(name) ?? [];
    parts.push(glossary);
    shared.glossaries.set(name, parts);
  }
  return handouts;
}

function readHandedOut(reading: Reading, item: unknown, line: number): HandoutTerm[] {
  const given: TermRules = Object(item);
  if (!hasRules(given)) return readEntries(reading, [item], line);
  const { data } = ruledTerm.safeParse(item);
  if (data && hasForms(data))
    return [{ source: data.source, targets: data.targets, ...mergeRules([data], data.targets) }];
  const message =
    'A handed-out term needs a "source", lists of forms as "targets" and "forbidden", and true or false as "caseSensitive" and "doNotTranslate".';
  reading.report("invalid_term", message, line);
  return [];
}

function checkOccurrence(reading: Reading, { line, source, references }: Row, term: Occurrence): void {
  const report = (cause: string): void =>
    reading.report("invalid_term", `The term ${quote(term.source)} ${cause}`, line);
  if (term.preferred !== undefined && !term.targets.includes(term.preferred)) {
    report('has a "preferred" form that is not among its "targets". Add it there.');
  }
  if (term.annotated?.some((form) => !term.targets.includes(form))) {
    report('has an "annotated" form that is not among its "targets". Add it there.');
  }
  const accepted = acceptedForms(term, references[0]);
  const both = term.forbidden?.find((form) => accepted.includes(form));
  if (both !== undefined) {
    report(`forbids ${quote(both)}, and also accepts it by its "targets" or "referenceSpan". Take it out of one.`);
  }
  const listed = term.ruledOut?.find((words) => accepts(term, words, reading.langs));
  if (listed !== undefined) {
    report(
      `has ${quote(listed)} in both "targets" and "ruledOut". A listed form always counts, so take it out of one.`,
    );
  }
  for (const [key, text] of [
    ["sourceSpan", source],
    ["referenceSpan", references.at(0) ?? ""],
  ] as const) {
    const stretch = term[key];
    if (stretch && !(0 <= stretch[0] && stretch[0] < stretch[1] && stretch[1] <= text.length)) {
      report(`has a "${key}" that marks no text. Give [start, end] with 0 ≤ start < end ≤ ${text.length}.`);
    }
  }
}
