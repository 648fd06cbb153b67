import type { TestSet } from "../../test-set.ts";
import { DEFAULT_DOCUMENT, type Entry } from "../format.ts";
import { readLines } from "../plain-text.ts";
import type { Reading } from "../reading.ts";
import { align } from "./alignment.ts";
import { collectEntries, reportRepeatedIds } from "./segment-checks.ts";

/** Groups a test set's segments as a file of document ids says: a line a segment, with the id last after any tabs. */
export function withDocuments(testSet: TestSet, reading: Reading): TestSet {
  const entries = collectEntries(
    reading,
    readLines(reading)
      .map(withDocument)
      .filter(({ doc }) => doc),
  );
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

function withDocument(entry: Entry): Entry {
  const fields = entry.text.trimEnd();
  const doc = fields.slice(fields.lastIndexOf("\t") + 1).trim();
  return { ...entry, text: doc, doc };
}
