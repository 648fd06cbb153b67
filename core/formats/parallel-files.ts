/** Makes a test set of a source and references that come in separate files. */
import type { Occurrence, TestSet } from "../base/test-set.ts";
import { count } from "../base/wording.ts";
import type { Reading } from "./files/reading.ts";
import { align } from "./segments/alignment.ts";
import { collectEntries, reportRepeatedIds } from "./segments/checks.ts";
import type { FileSegment, Role, Tag } from "./segments/format.ts";
import { namesOf, testSetOf } from "./segments/rows.ts";
import { formatOf } from "./texts/registry.ts";

/** A source or a reference that has been read from a file of its own. */
export interface TextFile {
  reading: Reading;
  role: Role;
  format: string;
  entries: FileSegment[];
}

export function readTextFile(reading: Reading, role: Role): TextFile {
  const format = formatOf(reading);
  if (format.readTestSet) {
    const message = `${format.title} holds a whole test set. Give the file as the test set (--testset), not as the ${role}.`;
    reading.refuse("misplaced_file", message);
  }
  const entries = collectEntries(reading, format.readEntries(reading, role));
  return { reading, role, format: format.name, entries };
}

/** Joins a source, if there is one, to its references. The first file with ids gives the ids and the order. */
export function joinTextFiles(files: TextFile[]): TestSet {
  const lead = files.find(({ entries }) => entries[0].id !== undefined) ?? longestOf(files);
  const places = filledEntries(lead);
  reportRepeatedIds(lead.reading, places);
  lead.reading.refuseIfReported();
  const expected = {
    name: lead.reading.name,
    segments: places.map((entry, index) => ({ ...namesOf(entry, index), source: entry.source ?? entry.text })),
  };
  // If the leading file has no sources, there is nothing to check the other files' sources against.
  const hasSource = lead.role === "source" || places[0].source !== undefined;
  const checked = ({ entries }: TextFile): FileSegment[] =>
    hasSource ? entries : entries.map((entry) => ({ ...entry, source: undefined }));
  const aligned = files.map((file) => ({
    ...file,
    entries: file === lead ? places : align(file.reading, checked(file), expected),
  }));
  const source = aligned.find(({ role }) => role === "source");
  const references = aligned.filter(({ role }) => role === "reference");
  const terms = occurrencesOf(source, references);
  const rows = places.map(({ line, id, doc }, index) => ({
    line,
    id,
    doc,
    source: source?.entries[index].text ?? places[index].source ?? "",
    // Copy the list, since `flatMap` leaves spare capacity in it, which adds up over 30,000 segments.
    references: references.flatMap(({ entries }) => entries[index].references ?? entries[index].text).slice(),
    terms: terms[index],
    labels: aligned.find(({ entries }) => entries[index].labels)?.entries[index].labels,
  }));
  if (rows.every((row) => row.source.includes("\t") && row.source === row.references[0])) {
    const { source: from, target: to } = lead.reading.langs;
    const message = `The table does not say which column is which. Add a first row that names them "${from}" and "${to}".`;
    lead.reading.refuse("missing_header", message, 1);
  }
  return testSetOf(lead.reading, rows);
}

function filledEntries({ entries }: TextFile): FileSegment[] {
  return entries.filter(({ trailing }) => !trailing);
}

/** Picks the first file, unless its blank last lines are segments that another file fills. */
function longestOf(files: TextFile[]): TextFile {
  const [first] = files;
  const fits = (file: TextFile): boolean => filledEntries(file).length <= first.entries.length;
  return files.filter(fits).reduce((a, b) => (filledEntries(b).length > filledEntries(a).length ? b : a));
}

/** The tags of the first reference that has any are the occurrences. Failing that, the source's tags are. */
function occurrencesOf(source: TextFile | undefined, references: TextFile[]): Occurrence[][] {
  const annotated = references.find(({ entries }) => entries.some(({ tags }) => tags?.length)) ?? source;
  if (!annotated?.entries.some(({ tags }) => tags?.length)) return (source ?? references[0]).entries.map(() => []);
  let unpaired = 0;
  const occurrences = (source ?? references[0]).entries.map((_, index) => {
    // The tags are reversed, so that the first tag of each term is the first to be popped.
    const inSource = Map.groupBy((source?.entries[index].tags ?? []).toReversed(), (tag) => tag.source);
    const terms = (annotated.entries[index].tags ?? []).map((tag) =>
      occurrenceOf(tag, inSource.get(tag.source)?.pop(), annotated === references[0]),
    );
    for (const left of inSource.values()) unpaired += left.length;
    return terms;
  });
  if (unpaired > 0) {
    const message = `The reference lacks ${count(unpaired, "<term> tag")} of the source. A term is scored only where the reference tags it.`;
    source?.reading.warn("unpaired_terms", message);
  }
  return occurrences;
}

function occurrenceOf(
  { source, targets, span }: Tag,
  inSource: Tag | undefined,
  inFirstReference: boolean,
): Occurrence {
  return {
    source,
    targets,
    ...(inSource?.span && { sourceSpan: inSource.span }),
    ...(inFirstReference && span && { referenceSpan: span }),
  };
}
