/**
 * The texts of a new version: the stored source, with the references that were sent and the previous ones for the rest.
 * Submissions translate the source, so whatever is sent of it is only checked.
 */
import type { Warning } from "../../../core/base/refusal.ts";
import {
  allSegments,
  type Labelled,
  type Occurrence,
  type Segment,
  type Source,
  type SourceSegment,
  type TestSet,
} from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { joinTextFiles, type TextFile } from "../../../core/formats/parallel-files.ts";
import { align } from "../../../core/formats/segments/alignment.ts";
import type { Grouped } from "../../../core/formats/segments/documents.ts";
import { DEFAULT_DOCUMENT, type FileSegment } from "../../../core/formats/segments/format.ts";
import { withLabels } from "../../../core/formats/segments/labels.ts";
import { scoredOnly, setAsideUnscored } from "../../../core/formats/segments/rows.ts";
import type { TestSetReader, Texts } from "../../../core/formats/test-set.ts";
import { plainText } from "../../../core/formats/texts/plain-text.ts";
import type { Services } from "../../model/services.ts";
import { loadSource } from "../../model/test-set-files.ts";
import { ApiError } from "../../platform/errors.ts";
import type { PreviousVersion } from "./previous-version.ts";

const STORED = "the test set";

export const HOW_TO_CHANGE = "To change that, use another slug, or delete this test set if it has no submissions.";

export function sourceChanged({ set }: PreviousVersion, cause: string): ApiError {
  const rule = `A new version of "${set.slug}" keeps its languages, source, ids and documents, and needs none of them sent.`;
  return new ApiError(409, "source_changed", `${cause} ${rule} ${HOW_TO_CHANGE}`);
}

const DOCUMENTS_KEPT: Warning = {
  code: "documents_kept",
  message: "The documents are fixed at the first import, so those that these files name were left out.",
};

interface Correction extends Texts {
  /** How many references each file gave. It is empty for a test set in one file. */
  widths: number[];
  remarks: Warning[];
}

/**
 * Stands in for a source file. Its tags are those of the previous annotations, which know their places in the source.
 */
function storedSourceFile(reader: TestSetReader, source: Source, annotations: Occurrence[][]): TextFile {
  const scored = source.segments.map((segment, index) => ({ ...segment, terms: annotations[index] }));
  const entries = allSegments({ ...source, segments: scored }).map(
    (segment): FileSegment => ({
      id: segment.id,
      doc: segment.doc,
      text: segment.source,
      tags: ("terms" in segment ? segment.terms : undefined)?.flatMap(({ source, targets, sourceSpan: span }) =>
        span ? { source, targets, span } : [],
      ),
    }),
  );
  return {
    reading: reader.readingForStored(STORED),
    role: "source",
    format: plainText.name,
    entries,
  };
}

/** Where a file of documents replaced those that a reference names, the reference can be matched only in order. */
function withoutReplacedDocuments(file: TextFile, stored: SourceSegment[]): TextFile {
  const documents = new Set(stored.map(({ doc }) => doc));
  const isReplaced = file.entries.every(({ id, doc = "" }, index) => id === stored[index]?.id && !documents.has(doc));
  return isReplaced ? { ...file, entries: file.entries.map(({ id, doc, ...entry }) => entry) } : file;
}

/** Gives the sent segments the stored names, and has them share the stored source's strings. */
function fitToSource(previous: PreviousVersion, sent: TestSet, source: Source): TestSet {
  const stored = allSegments(source);
  if (sent.segments.length !== stored.length) {
    const cause = `The files have ${count(sent.segments.length, "segment")}, and the test set has ${stored.length}.`;
    throw sourceChanged(previous, cause);
  }
  const hasSource = sent.segments.some((segment) => segment.source !== "");
  const hadReferences = previous.report.references > 0;
  const needsReferences = hadReferences || sent.segments.some(({ references }) => references.length > 0);
  const hasIds = sent.segments.some(({ id }, index) => id !== String(index + 1));
  const segments = sent.segments.map((segment, index) => {
    const { id, doc, source: text } = stored[index];
    const refuse = (flaw: string): never => {
      throw sourceChanged(previous, `Segment ${index + 1} ${flaw}.`);
    };
    if (hasSource && segment.source !== text) refuse("has another source than it had");
    if (hasIds && segment.id !== id) refuse("has another id than it had");
    const isScored = !("position" in stored[index]);
    if (isScored && needsReferences && segment.references.length === 0) {
      refuse(hadReferences ? "is scored, and has lost its reference" : "is scored, and so needs a reference too");
    }
    if (!isScored && segment.references.some((reference) => reference.trim())) {
      refuse("is not scored, and cannot get a reference");
    }
    const references = isScored ? segment.references : [];
    const { terms, labels, sentences } = segment;
    return {
      ...withLabels<Segment>({ id, doc, source: text, references, terms }, labels),
      ...(sentences && { sentences }),
    };
  });
  return setAsideUnscored({ ...source, conditions: sent.conditions, segments });
}

/** Checks the file of documents, if one was sent, and gives the labels that it has for each scored segment. */
export async function readDocumentLabels(
  services: Services,
  previous: PreviousVersion,
  reader: TestSetReader,
): Promise<Labelled[] | undefined> {
  if (!reader.files.docs) return undefined;
  const source = await loadSource(services, previous.set);
  const stored = allSegments(source);
  const { segments } = reader.withDocuments<Grouped>({ segments: stored });
  const moved = segments.findIndex(({ doc }, index) => doc !== stored[index].doc);
  if (moved >= 0) throw sourceChanged(previous, `Segment ${moved + 1} is in another document than it was.`);
  return scoredOnly(segments, source).map(({ labels }) => ({ labels }));
}

/**
 * Reads the texts that were sent, or gives nothing if they have no reference. `annotations` loads the previous
 * version's own.
 */
export async function readCorrection(
  services: Services,
  previous: PreviousVersion,
  reader: TestSetReader,
  annotations: () => Promise<Occurrence[][]>,
): Promise<Correction | undefined> {
  const { files, hasReferences } = reader;
  if (!hasReferences && !files.source) return undefined;
  const source = await loadSource(services, previous.set);
  const stored = allSegments(source);
  if (!hasReferences) {
    const file = reader.readSource();
    const entries = file?.entries.map((entry) => ({ ...entry, source: entry.source ?? entry.text }));
    if (file && entries) align(file.reading, entries, { name: STORED, segments: stored });
    return undefined;
  }

  const tagged = files.testset || files.source ? [] : await annotations();
  let widths: number[] = [];
  const texts = reader.readTexts((sent) => {
    const references = sent.filter(({ role }) => role === "reference");
    widths = references.map(
      ({ entries }) => entries.find((entry) => entry.references?.length)?.references?.length ?? 1,
    );
    if (files.source) return joinTextFiles(sent);
    const hasTags = sent.some(({ entries }) => entries.some(({ tags }) => tags?.length));
    const inPlace = sent.map((file) => withoutReplacedDocuments(file, stored));
    return joinTextFiles([storedSourceFile(reader, source, hasTags ? tagged : []), ...inPlace]);
  });
  const testSet = fitToSource(previous, texts.testSet, source);
  const namesOthers = texts.testSet.segments.some(
    ({ doc }, index) => doc !== DEFAULT_DOCUMENT && doc !== stored[index].doc,
  );
  return { ...texts, testSet, widths, remarks: namesOthers && !files.docs ? [DOCUMENTS_KEPT] : [] };
}

/**
 * Says where each reference of the new version comes from: an index among the sent ones, or nothing to keep the
 * previous one in that place. `isSent` has an item for each of the form's fields, and `widths` one for each file.
 */
export function placeReferences(
  { report }: PreviousVersion,
  isSent: boolean[],
  widths: number[],
  dropsOthers: boolean,
): (number | undefined)[] {
  const places: (number | undefined)[] = [];
  const waiting = widths.values();
  let next = 0;
  for (const sent of isSent) {
    if (sent) places.push(...Array.from({ length: waiting.next().value ?? 1 }, () => next++));
    else if (!dropsOthers && places.length < report.references) places.push(undefined);
  }
  if (dropsOthers || places.length >= report.references) return places;
  const cause = `The test set has ${count(report.references, "reference")}, and the upload accounts for ${places.length}.`;
  const cure = "Give them in order, with a blank for each one that stays as it is, or say that the others are dropped.";
  throw new ApiError(422, "reference_count", `${cause} ${cure}`);
}
