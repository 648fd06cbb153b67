import type { Occurrence, TestSet } from "../base/test-set.ts";
import { count } from "../base/wording.ts";
import type { Reading } from "./files/reading.ts";
import { align } from "./segments/alignment.ts";
import { collectEntries, reportRepeatedIds } from "./segments/checks.ts";
import type { Entry, Format, Role, Tag } from "./segments/format.ts";
import { namesOf, testSetOf } from "./segments/rows.ts";
import { formatOf } from "./texts/registry.ts";

/** A source or a reference, in a file of its own. */
export interface Side {
  reading: Reading;
  role: Role;
  format: Format;
  entries: Entry[];
}

export function readSide(reading: Reading, role: Role): Side {
  const format = formatOf(reading);
  if (format.readTestSet) {
    const message = `${format.title} holds a whole test set. Give the file as the test set (--testset), not as the ${role}.`;
    reading.refuse("misplaced_file", message);
  }
  const entries = collectEntries(reading, format.readEntries(reading, role));
  reading.dropText();
  return { reading, role, format, entries };
}

/** Joins a source, if there is one, to its references. The first file with ids gives the ids and the order. */
export function joinSides(sides: Side[]): TestSet {
  const lead = sides.find(({ entries }) => entries[0].id !== undefined) ?? longestOf(sides);
  const places = filledEntries(lead);
  reportRepeatedIds(lead.reading, places);
  lead.reading.refuseIfReported();
  const expected = {
    name: lead.reading.name,
    segments: places.map((entry, index) => ({ ...namesOf(entry, index), source: entry.source ?? entry.text })),
  };
  // A lead that is only a reference has nothing to check the others' sources against.
  const hasSource = lead.role === "source" || places[0].source !== undefined;
  const checked = ({ entries }: Side): Entry[] =>
    hasSource ? entries : entries.map((entry) => ({ ...entry, source: undefined }));
  const aligned = sides.map((side) => ({
    ...side,
    entries: side === lead ? places : align(side.reading, checked(side), expected),
  }));
  const source = aligned.find(({ role }) => role === "source");
  const references = aligned.filter(({ role }) => role === "reference");
  const terms = occurrencesOf(source, references);
  const rows = places.map(({ line, id, doc }, index) => ({
    line,
    id,
    doc,
    source: source?.entries[index].text ?? places[index].source ?? "",
    // The copy has no spare room.
    references: references.flatMap(({ entries }) => entries[index].references ?? entries[index].text).slice(),
    terms: terms[index],
  }));
  if (rows.every((row) => row.source.includes("\t") && row.source === row.references[0])) {
    const { source: from, target: to } = lead.reading.langs;
    const message = `The table does not say which column is which. Add a first row that names them "${from}" and "${to}".`;
    lead.reading.refuse("missing_header", message, 1);
  }
  return testSetOf(lead.reading, rows);
}

function filledEntries({ entries }: Side): Entry[] {
  return entries.filter(({ trailing }) => !trailing);
}

/** The first file, unless it takes its blank last lines to be as long as another. */
function longestOf(sides: Side[]): Side {
  const [first] = sides;
  const fits = (side: Side): boolean => filledEntries(side).length <= first.entries.length;
  return sides.filter(fits).reduce((a, b) => (filledEntries(b).length > filledEntries(a).length ? b : a));
}

/** The tags of the first reference that has any are the occurrences. Failing that, the source's tags are. */
function occurrencesOf(source: Side | undefined, references: Side[]): Occurrence[][] {
  const annotated = references.find(({ entries }) => entries.some(({ tags }) => tags?.length)) ?? source;
  let unpaired = 0;
  const occurrences = references[0].entries.map((_, index) => {
    // Reversed, so that the first tag of each term is the first to be popped.
    const inSource = Map.groupBy((source?.entries[index].tags ?? []).toReversed(), (tag) => tag.source);
    const terms = (annotated?.entries[index].tags ?? []).map((tag) =>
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
