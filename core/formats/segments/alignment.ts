/** Matches the segments of a file to those of a test set, and says where a file has gone out of step. */
import type { SourceSegment } from "../../base/test-set.ts";
import { count, quote } from "../../base/wording.ts";
import type { Reading } from "../files/reading.ts";
import { nameSegment, reportRepeatedIds, segmentKey } from "./checks.ts";
import { DEFAULT_DOCUMENT, type FileSegment } from "./format.ts";
import { locateSlip } from "./misalignment.ts";

/** These are ignored when sources are compared: white space, and the characters that XML cannot hold. */
export const UNSEEN = /[\s\p{Cc}\p{Cs}\uFFFE\uFFFF]+/gu;

/** The segments that a file must match, and what a message calls them. */
interface Expected {
  name: string;
  segments: SourceSegment[];
}

/** Gives the file's entry for each expected segment: by id where the file has ids, and otherwise in order. */
export function align(reading: Reading, entries: FileSegment[], expected: Expected): FileSegment[] {
  const aligned = entries.some(({ id }) => id !== undefined)
    ? alignById(reading, entries, expected)
    : alignByOrder(reading, entries, expected);
  aligned.forEach((entry, index) => {
    if (!hasOtherSource(entry, expected.segments[index])) return;
    const message = `The source on this line is not that of segment ${index + 1} in ${expected.name}. Check that the file is for this test set, and leave its sources and their order as they were.`;
    reading.report("source_mismatch", message, entry.line);
  });
  reading.refuseIfReported();
  return aligned;
}

function alignByOrder(reading: Reading, entries: FileSegment[], expected: Expected): FileSegment[] {
  const { segments } = expected;
  const filled = entries.filter(({ trailing }) => !trailing);
  if (filled.length === segments.length) return filled;

  const slip = findSlip(filled, segments);
  // Blank lines at the end are empty segments, unless they only hide a line that was skipped further up.
  if (filled.length < segments.length && entries.length >= segments.length && slip === undefined) {
    const message = `The last ${count(segments.length - filled.length, "segment")} came from blank lines at the end of the file. If a line was skipped instead, every later line is out of step.`;
    reading.warn("blank_last_lines", message);
    return entries.slice(0, segments.length);
  }
  const cause = filled.length < segments.length ? "skipped or joined to another" : "added or split in two";
  const hint = `A line may have been ${cause}${slip === undefined ? "" : ` near line ${slip}`}.`;
  return reading.refuse(
    "segment_count",
    `${describeCounts(filled, expected)} ${hint} Give one line for each segment, in order.`,
  );
}

/** The line from which a file is out of step, if that can be told. */
function findSlip(entries: FileSegment[], segments: SourceSegment[]): number | undefined {
  if (entries.some(({ source }) => source !== undefined)) {
    return entries.find((entry, index) => index < segments.length && hasOtherSource(entry, segments[index]))?.line;
  }
  const index = locateSlip(
    entries.map(({ text }) => text),
    segments.map(({ source }) => source),
  );
  return index === undefined ? undefined : entries[index].line;
}

function alignById(reading: Reading, entries: FileSegment[], expected: Expected): FileSegment[] {
  const { segments } = expected;
  if (entries.length !== segments.length) {
    reading.report("segment_count", `${describeCounts(entries, expected)} Give each segment once.`);
  }
  reportRepeatedIds(reading, entries);

  // If the file or the test set names no documents, segments are matched by id alone.
  const hasDocuments = segments.some(({ doc }) => doc !== DEFAULT_DOCUMENT);
  const byIdAlone = !hasDocuments || (entries.every(({ doc }) => doc === undefined) && hasUniqueIds(segments));
  const keyOf = (segment: FileSegment | SourceSegment): string => segmentKey(byIdAlone ? { id: segment.id } : segment);
  const found = new Map(entries.map((entry) => [keyOf(entry), entry]));
  const missing = segments.filter((segment) => !found.has(keyOf(segment)));

  const isNumbered = !hasDocuments && segments.every(({ id }, index) => id === String(index + 1));
  if (missing.length > 0 && isNumbered && entries.every(({ doc }) => doc !== undefined && doc !== DEFAULT_DOCUMENT)) {
    reading.refuseIfReported();
    reading.warn("matched_in_order", `Segments were matched in order, because ${expected.name} has no ids of its own.`);
    return entries;
  }
  const known = new Set(segments.map(keyOf));
  reportUnknownSegments(
    reading,
    entries.filter((entry) => !known.has(keyOf(entry))),
    expected,
  );
  for (const { id, doc } of missing) {
    reading.report("missing_id", `The file lacks ${nameSegment({ id, doc: hasDocuments ? doc : undefined })}. Add it.`);
  }
  reading.refuseIfReported();
  return segments.flatMap((segment) => found.get(keyOf(segment)) ?? []);
}

/** An unknown document is reported once, however many segments it has. */
function reportUnknownSegments(reading: Reading, unknown: FileSegment[], { name, segments }: Expected): void {
  const documents = new Set(segments.map(({ doc }) => doc));
  const cure = "Check that the file is for this test set, and keep the ids of its source.";
  for (const [doc, entries] of Map.groupBy(unknown, (entry) => entry.doc)) {
    if (doc !== undefined && !documents.has(doc) && !documents.has(DEFAULT_DOCUMENT)) {
      reading.report("unknown_document", `There is no document ${quote(doc)} in ${name}. ${cure}`, entries[0].line);
      continue;
    }
    for (const entry of entries) {
      const cause = entry.id === undefined ? "The segment has no id." : `There is no ${nameSegment(entry)} in ${name}.`;
      reading.report(entry.id === undefined ? "missing_id" : "unknown_id", `${cause} ${cure}`, entry.line);
    }
  }
}

function hasUniqueIds(segments: SourceSegment[]): boolean {
  return new Set(segments.map(({ id }) => id)).size === segments.length;
}

function hasOtherSource({ source }: FileSegment, segment: SourceSegment): boolean {
  if (source === undefined || segment.source === "" || source === segment.source) return false;
  return source.replace(UNSEEN, "") !== segment.source.replace(UNSEEN, "");
}

function describeCounts(entries: FileSegment[], { name, segments }: Expected): string {
  return `The file has ${count(entries.length, "segment")}, but ${name} has ${count(segments.length, "segment")}.`;
}
