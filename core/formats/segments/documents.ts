import type { TestSet } from "../../test-set.ts";
import { readTable, type TableRow } from "../containers/table.ts";
import { DEFAULT_DOCUMENT, type Entry } from "../format.ts";
import type { Reading } from "../reading.ts";
import { align } from "./alignment.ts";
import { collectEntries, reportRepeatedIds } from "./segment-checks.ts";

/** Groups a test set's segments as a file of document ids says: a line a segment, with the id last after any tabs. */
export function withDocuments(testSet: TestSet, reading: Reading): TestSet {
  const rows = readTable(reading, { delimiter: "	", mostRows: reading.limits.segments });
  const entries = collectEntries(reading, rows.map(entryOf));
  // The lengths of ids say nothing about the sources, so those are left out of the comparison.
  const segments = testSet.segments.map(({ id, doc }) => ({ id, doc, source: "" }));
  const places = align(reading, entries, { name: "the test set", segments }).map(({ line, text }, index) => ({
    line,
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
  return { ...testSet, segments: testSet.segments.map((segment, index) => ({ ...segment, doc: places[index].doc })) };
}

function entryOf({ cells, line }: TableRow): Entry {
  const doc = cells.findLast((cell) => cell.trim())?.trim() ?? "";
  return { line, text: doc, doc };
}
