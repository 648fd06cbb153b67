import type { Labelled, SourceSegment } from "../../base/test-set.ts";
import { quote } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import { readTable, type TableRow } from "../files/table.ts";
import { align } from "./alignment.ts";
import { collectEntries, reportRepeatedIds } from "./checks.ts";
import { DEFAULT_DOCUMENT, type FileSegment } from "./format.ts";
import { inDomain, withLabels } from "./labels.ts";

export type Grouped = { segments: (SourceSegment & Labelled)[] };

/**
 * Groups a test set's segments as a file of document ids says: a line a segment, with the id alone or after a domain.
 * A domain becomes the segment's label.
 */
export function withDocuments<Texts extends Grouped>(testSet: Texts, reading: Reading): Texts {
  const rows = readTable(reading, { delimiter: "	", mostRows: reading.limits.segments });
  refuseNotes(reading, rows);
  const entries = collectEntries(reading, rows.map(entryOf));
  // Leave the sources out, or `align` would compare their lengths with those of the ids to find a skipped line.
  const segments = testSet.segments.map(({ id, doc }) => ({ id, doc, source: "" }));
  const places = align(reading, entries, { name: "the test set", segments }).map(({ line, text, labels }, index) => ({
    line,
    labels,
    doc: text,
    id: segments[index].id,
  }));
  reportRepeatedIds(reading, places);
  reading.refuseIfReported();
  if (segments.some(({ doc }, index) => doc !== DEFAULT_DOCUMENT && doc !== places[index].doc)) {
    reading.warn(
      "documents_replaced",
      "These documents replace the test set's own. Outputs with ids must use the new ones.",
    );
  }
  const placed = places.map(({ doc, labels }, index) => withLabels({ ...testSet.segments[index], doc }, labels));
  return { ...testSet, segments: placed };
}

/**
 * Refuses a file whose last column holds no ids. That shows if an id has two domains, or a domain is an id elsewhere.
 */
function refuseNotes(reading: Reading, rows: TableRow[]): void {
  const cure =
    "A line has the document's id alone, or a domain, a tab and the id. Remove any other column, such as notes.";
  const filled = rows.map(({ cells, line }) => ({ line, cells: cells.map((cell) => cell.trim()).filter(Boolean) }));
  const bareIds = new Set(filled.flatMap(({ cells }) => (cells.length === 1 ? cells : [])));
  const domains = new Map<string, string>();
  for (const [index, { cells, line }] of filled.entries()) {
    const refuse = (cause: string): never => reading.refuse("ambiguous_columns", `${cause} ${cure}`, line);
    const extra = rows[index].cells.slice(2).find((cell) => cell.trim());
    if (extra && cells.length > 1) refuse(`The line has a third column, ${quote(extra.trim())}.`);
    if (cells.length < 2) continue;
    const [domain, id] = cells;
    const first = domains.get(id) ?? domain;
    if (bareIds.has(domain)) refuse(`${quote(domain)} is a document on another line, so ${quote(id)} is no id.`);
    if (first !== domain) refuse(`${quote(id)} follows both ${quote(first)} and ${quote(domain)}, so it is no id.`);
    domains.set(id, domain);
  }
}

function entryOf({ cells, line }: TableRow): FileSegment {
  const filled = cells.map((cell) => cell.trim()).filter(Boolean);
  const doc = filled.at(-1) ?? "";
  return { line, text: doc, doc, ...inDomain(filled.at(-2)) };
}
