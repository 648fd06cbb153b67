import type { HandoutTerm, Occurrence, TestSet } from "../../base/test-set.ts";
import { textField } from "../containers/json-fields.ts";
import { firstKeys, type JsonLine, parseField, readJsonLines, warnOfOtherKeys } from "../containers/json-lines.ts";
import type { Row } from "../format.ts";
import type { Reading } from "../reading.ts";
import { HandoutLines } from "../segments/handout-lines.ts";
import { collectRows, formsOf, testSetOf } from "../segments/rows.ts";
import { readEntries } from "../terms/json-entries.ts";
import { quote } from "../wording.ts";
import { FIELDS } from "./fields.ts";

/** What any line may say about the test set as a whole. */
interface Shared {
  delimiter?: string;
  handouts: HandoutLines;
  /** By the condition's name, in the parts that the lines give. */
  glossaries: Map<string, HandoutTerm[][]>;
}

export function readJsonlTestSet(reading: Reading): TestSet {
  const shared: Shared = { handouts: new HandoutLines(reading), glossaries: new Map() };
  const testSet = testSetOf(reading, collectRows(reading, readRows(reading, shared)));
  const conditions = testSet.conditions.map((condition) => {
    const glossary = shared.glossaries.get(condition.name)?.flat();
    return glossary ? { ...condition, glossary } : condition;
  });
  return { ...testSet, conditions, ...(shared.delimiter && { paragraphDelimiter: shared.delimiter }) };
}

function* readRows(reading: Reading, shared: Shared): Generator<Row> {
  // A test set may do without a source, but then on every line.
  const sourceField = firstKeys(reading).includes("source") ? textField : FIELDS.source;
  for (const json of readJsonLines(reading)) {
    warnOfOtherKeys(reading, json, Object.keys(FIELDS));
    shared.delimiter ??= parseField(reading, json, "delimiter", FIELDS.delimiter);
    const handouts = readHandouts(reading, json, shared);
    const id = parseField(reading, json, "id", FIELDS.id);
    const doc = parseField(reading, json, "doc", FIELDS.doc);
    const source = parseField(reading, json, "source", sourceField) ?? "";
    const isScored = parseField(reading, json, "scored", FIELDS.scored) ?? true;
    const references = isScored ? parseField(reading, json, "references", FIELDS.references) : [];
    const terms = (isScored && parseField(reading, json, "terms", FIELDS.terms)) || [];
    if (!references) continue;
    const row = { line: json.line, id, doc, source, references, terms, handouts };
    for (const term of terms) checkOccurrence(reading, row, term);
    yield row;
  }
}

function readHandouts(reading: Reading, json: JsonLine, shared: Shared): Map<string, HandoutTerm[]> {
  const conditions = parseField(reading, json, "conditions", FIELDS.conditions) ?? [];
  const parse = (items: unknown[]): HandoutTerm[] => readEntries(reading, items, json.line);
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
