/** Makes a test set of the rows that a format gives, and sets aside the segments that are not scored. */

import {
  type Condition,
  DEFAULT_CONDITION,
  type HandoutTerm,
  hasReferences,
  type Source,
  type TestSet,
} from "../../base/test-set.ts";
import { count } from "../../base/wording.ts";
import { languageNames } from "../../language/codes.ts";
import type { Reading } from "../files/reading.ts";
import { checkName, collectSegments, reportRepeatedIds } from "./checks.ts";
import { DEFAULT_DOCUMENT, type FilePosition, type ParsedTestSet, type Row } from "./format.ts";

/** Gathers the rows of a file that holds a whole test set. */
export function collectRows(reading: Reading, rows: Iterable<Row>): Row[] {
  return collectSegments(reading, withTermsCounted(reading, rows), ({ source, references }) => [source, ...references]);
}

/** Fills in what the rows leave out: ids, the document, the condition. */
export function testSetOf(reading: Reading, rows: Row[]): TestSet {
  if (rows.some(({ id }) => id !== undefined)) {
    const places = rows.map((row, index) => ({ line: row.line, doc: row.doc, id: namesOf(row, index).id }));
    reportRepeatedIds(reading, places);
  }
  const first = rows.find(({ references }) => references.length > 0) ?? rows[0];
  if (first.references.length === 0 && rows.every(({ source }) => source === "")) {
    const message = `The file has no reference in ${languageNames(reading.langs)[1]}. Give the file that has the references, and check the language pair.`;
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
      ...(row.labels && { labels: row.labels }),
      ...(row.sentences?.length ? { sentences: row.sentences } : {}),
    })),
    conditions: conditionsOf(rows),
  };
}

export function namesOf({ id, doc }: FilePosition, index: number): { id: string; doc: string } {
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

/**
 * A downloaded source lists either the terms that are due in each segment, or a whole glossary with every segment, as
 * in WMT25's track 2. Where most of its terms do not stand in their segments it is the latter, and they are looked for.
 */
export function withHandoutDue(testSet: TestSet): ParsedTestSet {
  let surplus = 0;
  for (const { source, terms } of testSet.segments) {
    const text = source.toLowerCase();
    for (const term of terms) surplus += term.sourceSpan || seemsToStand(term.source, text) ? 1 : -1;
  }
  if (surplus >= 0) return { testSet };
  return {
    testSet: { ...testSet, segments: testSet.segments.map((segment) => ({ ...segment, terms: [] })) },
    glossaries: testSet.segments.map(({ terms }) => terms.map(({ sourceSpan, ...entry }) => entry)),
  };
}

/** The last quarter of each word is left out, since it may be inflected. */
function seemsToStand(term: string, text: string): boolean {
  const words = term.toLowerCase().split(" ");
  return words.every((word) => text.includes(word.slice(0, Math.ceil(0.75 * word.length))));
}

/** Where only some segments have references, moves the others to `unscored`, which the scorer never reads. */
export function setAsideUnscored(draft: TestSet): TestSet {
  if (!hasReferences(draft)) return draft;
  const unscored = draft.segments.flatMap(({ id, doc, source, references }, position) =>
    references.length === 0 ? { id, doc, source, position } : [],
  );
  if (unscored.length === 0) return draft;
  return { ...draft, segments: draft.segments.filter(({ references }) => references.length > 0), unscored };
}

/** Takes a list with an item for every segment, and keeps the items of the scored segments. */
export function scoredOnly<Item>(items: Item[], { unscored = [] }: Source): Item[] {
  if (unscored.length === 0) return items;
  const positions = new Set(unscored.map(({ position }) => position));
  return items.filter((_, position) => !positions.has(position));
}
