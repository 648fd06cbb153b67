import { z } from "zod";
import { sameLanguage } from "../languages.ts";
import { type Condition, DEFAULT_CONDITION, type Occurrence, type Source, type TestSet } from "../test-set.ts";
import { filledField, listOf, nameField, optional, textField } from "./containers/json-fields.ts";
import {
  firstKeys,
  isJsonLines,
  JSON_LINES_FILE,
  parseField,
  readJsonLines,
  warnOfOtherKeys,
  writeJsonLines,
} from "./containers/json-lines.ts";
import type { Format, Row } from "./format.ts";
import { readJsonOutput } from "./json-output.ts";
import type { Reading } from "./reading.ts";
import { quote } from "./wording.ts";

const TERM = 'an object with "source" and "targets"';
const span = z.tuple([z.int("a whole number"), z.int("a whole number")], "[start, end]");
const handoutTerm = z.object(
  { source: filledField, targets: listOf(filledField, "a list of one or more forms", 1) },
  TERM,
);
const occurrence = z
  .object(
    {
      ...handoutTerm.shape,
      preferred: optional(filledField),
      sourceSpan: optional(span),
      referenceSpan: optional(span),
    },
    TERM,
  )
  .transform(withoutGaps);
const condition = z.object(
  { name: nameField, terms: listOf(handoutTerm, "a list of terms") },
  'an object with "name" and "terms"',
);

const FIELDS = {
  id: optional(nameField),
  doc: optional(nameField),
  source: optional(textField),
  references: listOf(textField, "a list of one or more strings", 1),
  terms: optional(listOf(occurrence, "a list of terms")),
  conditions: optional(listOf(condition, "a list of conditions")),
};

/** Termboard's own format, which can hold everything that a test set has. */
export const termboardJsonl: Format<"jsonl"> = {
  name: "jsonl",
  title: "Termboard JSONL",
  ...JSON_LINES_FILE,
  recognises,
  readEntries: (reading) =>
    readJsonOutput(reading, { translation: "translation", source: "source", id: "id", doc: "doc" }),
  readRows,
  writeSource,
};

/** Reading the result gives the same test set back. */
export function writeTestSet({ segments, conditions }: TestSet): string {
  const declared = conditions.some(
    ({ name, handout }) => name !== DEFAULT_CONDITION || handout.some((terms) => terms.length),
  );
  return writeJsonLines(
    segments.map(({ id, doc, source, references, terms }, index) => ({
      id,
      doc,
      source,
      references,
      terms,
      conditions: declared ? conditions.map(({ name, handout }) => ({ name, terms: handout[index] })) : undefined,
    })),
  );
}

function recognises(reading: Reading): boolean {
  if (!isJsonLines(reading.text)) return false;
  const keys = firstKeys(reading);
  // With no line to go by, any JSONL reader will do to say what is wrong with them.
  if (keys.length === 0) return true;
  // Here "id" is not Indonesian.
  const hasTargetKey = keys.some((key) => key !== "id" && sameLanguage(key, reading.langs.target));
  return keys.includes("references") || (!hasTargetKey && (keys.includes("source") || keys.includes("translation")));
}

function* readRows(reading: Reading): Generator<Row> {
  // A test set may do without a source, but then on every line.
  const sourceField = firstKeys(reading).includes("source") ? textField : FIELDS.source;
  for (const json of readJsonLines(reading)) {
    warnOfOtherKeys(reading, json, Object.keys(FIELDS));
    const conditions = parseField(reading, json, "conditions", FIELDS.conditions) ?? [];
    const handouts = new Map(conditions.map(({ name, terms }) => [name, terms]));
    if (handouts.size < conditions.length) {
      reading.report("invalid_field", '"conditions" has a name twice. List each condition once.', json.line);
    }
    const id = parseField(reading, json, "id", FIELDS.id);
    const doc = parseField(reading, json, "doc", FIELDS.doc);
    const source = parseField(reading, json, "source", sourceField) ?? "";
    const references = parseField(reading, json, "references", FIELDS.references);
    const terms = parseField(reading, json, "terms", FIELDS.terms) ?? [];
    if (!references) continue;
    const row = { line: json.line, id, doc, source, references, terms, handouts };
    for (const term of terms) checkOccurrence(reading, row, term);
    yield row;
  }
}

function checkOccurrence(reading: Reading, { line, source, references }: Row, term: Occurrence): void {
  const report = (cause: string): void =>
    reading.report("invalid_term", `The term ${quote(term.source)} ${cause}`, line);
  if (term.preferred !== undefined && !term.targets.includes(term.preferred)) {
    report('has a "preferred" form that is not among its "targets". Add it there.');
  }
  for (const [key, text] of [
    ["sourceSpan", source],
    ["referenceSpan", references[0]],
  ] as const) {
    const stretch = term[key];
    if (stretch && !(0 <= stretch[0] && stretch[0] < stretch[1] && stretch[1] <= text.length)) {
      report(`has a "${key}" that marks no text. Give [start, end] with 0 ≤ start < end ≤ ${text.length}.`);
    }
  }
}

function withoutGaps({ source, targets, preferred, sourceSpan, referenceSpan }: Occurrence): Occurrence {
  return {
    source,
    targets,
    ...(preferred && { preferred }),
    ...(sourceSpan && { sourceSpan }),
    ...(referenceSpan && { referenceSpan }),
  };
}

function writeSource({ segments }: Source, { handout }: Condition): string {
  return writeJsonLines(
    segments.map(({ id, doc, source }, index) => ({
      id,
      doc,
      source,
      terms: handout[index].map(({ source, targets }) => ({ source, targets })),
    })),
  );
}
