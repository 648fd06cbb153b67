import { type Problem, Refusal, type Warning } from "../refusal.ts";
import type { Langs, TestSet } from "../test-set.ts";
import type { Role } from "./format.ts";
import type { InputFile } from "./input-file.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { Reading } from "./reading.ts";
import { formatOf } from "./registry.ts";
import { withDocuments } from "./segments/documents.ts";
import { joinSides, readSide, type Side } from "./segments/parallel-files.ts";
import { collectRows, testSetOf } from "./segments/rows.ts";
import { referenceWarnings } from "./segments/text-warnings.ts";

/** Either `testset`, or `references` with or without their `source`. */
export interface TestSetFiles {
  langs: Langs;
  testset?: InputFile;
  source?: InputFile;
  references?: InputFile[];
  docs?: InputFile;
  terms?: InputFile;
}

export interface TestSetRead {
  testSet: TestSet;
  /** That of the test set's file, or of the first reference. */
  format: string;
  warnings: Warning[];
}

type Open = (file: InputFile) => Reading;

export function readTestSet(files: TestSetFiles, { limits = LIMITS }: { limits?: Limits } = {}): TestSetRead {
  checkChoice(files);
  const readings: Reading[] = [];
  const open: Open = (file) => {
    const reading = new Reading(file, files.langs, limits);
    readings.push(reading);
    return reading;
  };
  const read = files.testset ? readWhole(open(files.testset)) : readParallel(files, open);
  const testSet = files.docs ? withDocuments(read.testSet, open(files.docs)) : read.testSet;
  const warnings = [...readings.flatMap((reading) => reading.warnings), ...referenceWarnings(testSet.segments)];
  return { testSet, format: read.format, warnings };
}

function checkChoice({ testset, source, references = [], terms }: TestSetFiles): void {
  if (terms) {
    const message =
      "Glossaries and term lists cannot be read yet. Put the terms in the test set, as Termboard JSONL, WMT25 JSONL or WMT21 SGML.";
    throw new Refusal({ code: "unsupported_format", message, file: terms.name });
  }
  if (testset && (source || references.length > 0)) {
    const message = "Give either a test set in one file, or a source and references, but not both.";
    throw new Refusal({ code: "conflicting_files", message });
  }
  if (!testset && references.length === 0) {
    const message = "There is no reference. Give a test set in one file, or at least one reference.";
    throw new Refusal({ code: "missing_reference", message });
  }
}

function readWhole(reading: Reading): Omit<TestSetRead, "warnings"> {
  const format = formatOf(reading);
  if (format.readRows) {
    return { testSet: testSetOf(reading, collectRows(reading, format.readRows(reading))), format: format.name };
  }
  const side = readSide(reading, "reference");
  // Ids are what show that a file is more than some lines of text.
  if (side.entries[0].id === undefined) {
    const message = `The file reads as ${format.title}, which cannot hold a whole test set. Give it as the source or as a reference.`;
    reading.refuse("unknown_format", message);
  }
  return { testSet: joinSides([side]), format: format.name };
}

/** Reads every file before it refuses, so that one refusal tells of them all. */
function readParallel({ source, references = [] }: TestSetFiles, open: Open): Omit<TestSetRead, "warnings"> {
  const sides: Side[] = [];
  const problems: Problem[] = [];
  const read = (file: InputFile, role: Role): void => {
    try {
      sides.push(readSide(open(file), role));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
    }
  };
  if (source) read(source, "source");
  for (const reference of references) read(reference, "reference");
  if (problems.length > 0) throw new Refusal(problems);
  return { testSet: joinSides(sides), format: sides[source ? 1 : 0].format.name };
}
