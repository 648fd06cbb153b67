/** Makes a test set of the rows that a format gives, and sets aside the segments that are not scored. */

import { type Condition, DEFAULT_CONDITION, type HandoutTerm, type Source, type TestSet } from "../../base/test-set.ts";
import { count } from "../../base/wording.ts";
import { languageName } from "../../language/codes.ts";
import type { Reading } from "../files/reading.ts";
import { checkName, collectSegments, reportRepeatedIds } from "./checks.ts";
import { DEFAULT_DOCUMENT, type Place, type Row } from "./format.ts";

/** Gathers the rows of a file that holds a whole test set. */
export function collectRows(reading: Reading, rows: Iterable<Row>): Row[] {
  return collectSegments(reading, withTermsCounted(reading, rows), ({ source, references }) => [source, ...references]);
}

/** Fills in what the rows leave out: ids, the document, the condition. */
export function testSetOf(reading: Reading, rows: Row[]): TestSet {
  reportRepeatedIds(
    reading,
    rows.map((row, index) => ({ line: row.line, doc: row.doc, id: namesOf(row, index).id })),
  );
  const first = rows.find(({ references }) => references.length > 0);
  if (!first) {
    const message = `The file has no reference in ${languageName(reading.langs.target)}. Give the file that has the references, and check the language pair.`;
    return reading.refuse("missing_reference", message);
  }
  for (const { references, line } of rows) {
    if (references.length === 0 || references.length === first.references.length) continue;
    const message = `The segment has ${count(references.length, "reference")}, but the first has ${first.references.length}. Give every segment the same number.`;
    reading.report("reference_count", message, line);
  }
  reading.refuseIfReported();
  return {
    langs: reading.langs,
    segments: rows.map((row, index) => ({
      ...namesOf(row, index),
      source: row.source,
      references: row.references,
      terms: row.terms,
    })),
    conditions: conditionsOf(rows),
  };
}

export function namesOf({ id, doc }: Place, index: number): { id: string; doc: string } {
  return { id: id ?? String(index + 1), doc: doc ?? DEFAULT_DOCUMENT };
}

function conditionsOf(rows: Row[]): Condition[] {
  const names = new Set(rows.values().flatMap(({ handouts }) => handouts?.keys() ?? []));
  if (names.size === 0) names.add(DEFAULT_CONDITION);
  return [...names].map((name) => ({ name, handout: rows.map(({ handouts }) => handouts?.get(name) ?? []) }));
}

export function formsOf(terms: readonly HandoutTerm[]): number {
  return terms.reduce((sum, { targets, forbidden = [] }) => sum + targets.length + forbidden.length, 0);
}

function* withTermsCounted(reading: Reading, rows: Iterable<Row>): Generator<Row> {
  const conditions = new Set<string>();
  for (const row of rows) {
    reading.tally("termForms", formsOf(row.terms), row.line);
    for (const name of row.handouts?.keys() ?? []) {
      checkName(reading, name, row.line);
      if (conditions.add(name).size > reading.limits.conditions) {
        const message = `The file passes the limit of ${count(reading.limits.conditions, "condition")}. Use the same few names on every line.`;
        reading.refuse("too_many_conditions", message, row.line);
      }
    }
    yield row;
  }
}

/** Moves the segments that have no references to `unscored`, which the scorer never reads. */
export function setAsideUnscored(draft: TestSet): TestSet {
  const unscored = draft.segments.flatMap(({ id, doc, source, references }, position) =>
    references.length === 0 ? { id, doc, source, position } : [],
  );
  if (unscored.length === 0) return draft;
  return { ...draft, segments: draft.segments.filter(({ references }) => references.length > 0), unscored };
}

/** Takes a list with an item for every segment, and keeps the items of the scored segments. */
export function scoredOnly<Item>(items: Item[], { unscored = [] }: Source): Item[] {
  const positions = new Set(unscored.map(({ position }) => position));
  return items.filter((_, position) => !positions.has(position));
}
