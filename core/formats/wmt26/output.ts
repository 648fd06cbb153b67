import type { SourceSegment } from "../../base/test-set.ts";
import { readJson } from "../containers/json.ts";
import type { Assignment, Entry } from "../format.ts";
import type { Reading } from "../reading.ts";
import { count, quote } from "../wording.ts";
import { delimiterOf, documentsOf, splitParagraphs } from "./paragraphs.ts";

/** An entry for each paragraph of each document, in order. */
export function* readDocumentStrings(reading: Reading, assignment: Assignment): Generator<Entry> {
  const documents = documentsOf(assignment);
  const delimiter = delimiterOf(assignment);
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
