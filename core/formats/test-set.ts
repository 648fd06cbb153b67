import { describeProblem, type Problem, Refusal, type Warning } from "../base/refusal.ts";
import type { Langs, TestSet } from "../base/test-set.ts";
import { count } from "../base/wording.ts";
import type { Languages } from "../language/language.ts";
import type { Findings } from "../terms/annotate.ts";
import type { Matching } from "../terms/form-index.ts";
import { matchersFor } from "../terms/matcher.ts";
import { type InputFile, unwrapFile } from "./files/input-file.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { Reading } from "./files/reading.ts";
import { joinSides, readSide, type Side } from "./parallel-files.ts";
import { withDocuments } from "./segments/documents.ts";
import type { Draft, Role } from "./segments/format.ts";
import { setAsideUnscored, unscoredWarnings } from "./segments/rows.ts";
import { referenceWarnings } from "./segments/warnings.ts";
import { withConditions } from "./terms/conditions.ts";
import { addTerms, readTerms, type Terms } from "./terms/terms.ts";
import { formatOf } from "./texts/registry.ts";

/** Either `testset`, or `references` with or without their `source`. */
export interface TestSetFiles {
  langs: Langs;
  testset?: InputFile;
  source?: InputFile;
  references?: InputFile[];
  docs?: InputFile;
  terms?: InputFile;
  /** Each hands out the glossary or the term list in its `terms`, or nothing. */
  conditions?: { name: string; terms?: InputFile }[];
}

export interface TestSetRead {
  testSet: TestSet;
  /** That of the test set's file, or of the first reference. */
  format: string;
  warnings: Warning[];
  /** What glossaries did not annotate: that of `terms`, and those in the test set's own file. */
  findings: Findings;
}

export interface TestSetOptions {
  limits?: Limits;
  /** How a glossary's terms are looked for. It should be that of the scoring. */
  matching?: Matching;
  /** A name that `TextDecoder` knows, for the `terms` files if there are any, and otherwise for every file. */
  encoding?: string;
}

/** Opens the files of one import, and gathers what they warn of. */
export class Opener {
  readonly limits: Limits;
  readonly #readings: Reading[] = [];
  readonly #files: TestSetFiles;
  readonly #encoding?: string;

  constructor(files: TestSetFiles, { limits = LIMITS, encoding }: TestSetOptions) {
    this.limits = limits;
    this.#files = files;
    this.#encoding = encoding;
  }

  open(file: InputFile): Reading {
    const termFiles = [this.#files, ...(this.#files.conditions ?? [])].flatMap(({ terms }) => terms ?? []);
    const isEncoded = termFiles.length === 0 || termFiles.includes(file);
    const reading = new Reading(file, this.#files.langs, this.limits, isEncoded ? this.#encoding : undefined);
    this.#readings.push(reading);
    return reading;
  }

  declaredConditions(): { name: string; terms?: Reading }[] {
    return (this.#files.conditions ?? []).map(({ name, terms }) => ({ name, terms: terms && this.open(terms) }));
  }

  /** Those of the files, and those of the test set that they gave. */
  warnings(testSet: TestSet): Warning[] {
    const ofFiles = this.#readings.flatMap((reading) => reading.warnings);
    return [
      // A file that is both source and reference is read twice.
      ...new Map(ofFiles.map((warning) => [warning.message, warning])).values(),
      ...unscoredWarnings(testSet),
      ...referenceWarnings(testSet.segments),
    ];
  }
}

export interface Texts extends Draft {
  format: string;
  /** That of the test set's file, or of the first reference. */
  reading: Reading;
}

export function readTestSet(files: TestSetFiles, languages: Languages, options: TestSetOptions = {}): TestSetRead {
  const matchers = matchersFor(languages, options.matching ?? "inflected");
  const opener = new Opener(files, options);
  const texts = readTexts(files, opener);
  let testSet = setAsideUnscored(files.docs ? withDocuments(texts.testSet, opener.open(files.docs)) : texts.testSet);
  const findings: Findings[] = [];
  function add(terms: Terms, reading: Reading): void {
    const annotated = addTerms(testSet, terms, reading, { matchers });
    testSet = annotated.testSet;
    findings.push(annotated.findings);
  }
  if (texts.glossaries) add({ kind: "glossaries", entries: texts.glossaries }, texts.reading);
  const termsFile = files.terms && opener.open(files.terms);
  if (termsFile) add(readTerms(testSet, termsFile), termsFile);
  testSet = withConditions(testSet, opener.declaredConditions(), matchers.source);
  return { testSet, format: texts.format, warnings: opener.warnings(testSet), findings: joinFindings(findings) };
}

export function joinFindings(parts: Findings[]): Findings {
  return {
    dropped: parts.flatMap(({ dropped }) => dropped),
    neverFound: parts.flatMap(({ neverFound }) => neverFound),
  };
}

/** Reads the source and the references. `join` makes a test set of them, where they come in several files. */
export function readTexts(files: TestSetFiles, opener: Opener, join: (sides: Side[]) => TestSet = joinSides): Texts {
  checkChoice(files);
  checkSize(files, opener.limits);
  if (files.testset) return readWhole(opener.open(files.testset));
  const sides = readSides(files, opener);
  const { format, reading } = sides[files.source ? 1 : 0];
  return { testSet: join(sides), format: format.name, reading };
}

function checkChoice({ testset, source, references = [] }: TestSetFiles): void {
  if (testset && (source || references.length > 0)) {
    const message = "Give either a test set in one file, or a source and references, but not both.";
    throw new Refusal({ code: "conflicting_files", message });
  }
  if (!testset && references.length === 0) {
    const message = "There is no reference. Give a test set in one file, or at least one reference.";
    throw new Refusal({ code: "missing_reference", message });
  }
}

/** A test set is scored with all its texts in memory. */
function checkSize({ source, references = [] }: TestSetFiles, limits: Limits): void {
  if (references.length > limits.referenceFiles) {
    const message = `The test set passes the limit of ${count(limits.referenceFiles, "file")} of references. Leave some out.`;
    throw new Refusal({ code: "too_many_references", message });
  }
  const texts = source ? [source, ...references] : references;
  if (texts.length * limits.fileBytes <= limits.textBytes) return;
  const bytes = texts.reduce((sum, file) => sum + unwrapFile(file, limits).bytes.length, 0);
  if (bytes <= limits.textBytes) return;
  const message = `The source and the references have ${count(bytes, "byte")} together, and the limit is ${count(limits.textBytes, "byte")}. Leave out a reference, or split the test set; \`termboard score\` takes any size offline.`;
  throw new Refusal({ code: "test_set_too_large", message });
}

function readWhole(reading: Reading): Texts {
  const format = formatOf(reading);
  if (format.readTestSet) return { ...format.readTestSet(reading), format: format.name, reading };
  const side = readSide(reading, "reference");
  // Ids or sources are what show that a file is more than some lines of text.
  if (side.entries[0].id === undefined && side.entries[0].source === undefined) {
    const message = `The file reads as ${format.title}, which cannot hold a whole test set. Give it as the source or as a reference. A table needs a first row that names its languages, "${reading.langs.source}" and "${reading.langs.target}".`;
    reading.refuse("unknown_format", message);
  }
  return { testSet: joinSides([side]), format: format.name, reading };
}

/** Reads every file before it refuses, so that one refusal tells of them all. */
function readSides({ source, references = [] }: TestSetFiles, opener: Opener): Side[] {
  const sides: Side[] = [];
  const problems: Problem[] = [];
  const read = (file: InputFile, role: Role): void => {
    try {
      sides.push(readSide(opener.open(file), role));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(...error.problems);
    }
  };
  if (source) read(source, "source");
  for (const reference of references) read(reference, "reference");
  if (problems.length > 0)
    throw new Refusal([...new Map(problems.map((each) => [describeProblem(each), each])).values()]);
  return sides;
}
