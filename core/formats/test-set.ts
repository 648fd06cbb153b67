/** Reads a test set from the files of one import: its texts, its documents, its terms and its hand-outs. */

import { describeProblem, type Problem, Refusal, type Warning } from "../base/refusal.ts";
import { hasReferences, type Langs, type TestSet } from "../base/test-set.ts";
import { count } from "../base/wording.ts";
import type { Languages } from "../language/language.ts";
import { type UnannotatedTerms, withWordsDueOnce } from "../terms/annotate.ts";
import type { Matching } from "../terms/form-index.ts";
import { type Matcher, type Matchers, matchersFor } from "../terms/matcher.ts";
import { type InputFile, unwrapFile } from "./files/input-file.ts";
import { LIMITS, type Limits } from "./files/limits.ts";
import { Reading } from "./files/reading.ts";
import { joinTextFiles, readTextFile, type TextFile } from "./parallel-files.ts";
import { type Grouped, withDocuments } from "./segments/documents.ts";
import type { ParsedTestSet } from "./segments/format.ts";
import { labelFaults, withoutLabels } from "./segments/labels.ts";
import { setAsideUnscored } from "./segments/rows.ts";
import { referenceWarnings, unscoredWarnings } from "./segments/warnings.ts";
import { readSourceFile } from "./source-alone.ts";
import { checkCondition, declaresNoCondition, withCondition } from "./terms/conditions.ts";
import { forbiddenInReferences } from "./terms/forbidden-in-references.ts";
import { addTerms, hasTerms, readTerms, readTermsFile, type Terms } from "./terms/terms.ts";
import { formatOf } from "./texts/registry.ts";
import { hasTermTags } from "./texts/tagged-text.ts";

/** Give either `testset`, or a `source`, its `references` or both. */
export interface TestSetFiles<File = InputFile> {
  langs: Langs;
  testset?: File;
  source?: File;
  references?: File[];
  docs?: File;
  terms?: File;
  /** Each condition hands out the glossary or the term list in its `terms`, or nothing. */
  conditions?: { name: string; terms?: File }[];
}

export interface TestSetOptions {
  limits?: Limits;
  /** This says how a glossary's terms are looked for. Give the same value as for scoring. */
  matching?: Matching;
  /** A name that `TextDecoder` knows. It applies to the `terms` files if there are any, and otherwise to every file. */
  encoding?: string;
  /** No term will be judged, so the source is searched neither for the test set's own glossaries nor for repeated annotations. */
  ignoresTerms?: boolean;
}

export interface TestSetRead {
  testSet: TestSet;
  /** The format of the test set's file, or else of the first reference, or else of the source. */
  format: string;
  warnings: Warning[];
  /** The glossary terms that gave no occurrence, from `terms` and from the test set's own file. */
  findings: UnannotatedTerms;
}

/**
 * The source and the references. `format` and `reading` are those of the test set's file, or else of the first reference,
 * or else of the source.
 */
export interface Texts extends ParsedTestSet {
  format: string;
  reading: Reading;
}

export function readTestSet(files: TestSetFiles, languages: Languages, options: TestSetOptions = {}): TestSetRead {
  const matchers = matchersFor(languages, options.matching ?? "inflected");
  const reader = new TestSetReader(files, options);
  const texts = reader.readTexts();
  let testSet = setAsideUnscored(reader.withDocuments(texts.testSet));
  if (!options.ignoresTerms) testSet = withWordsDueOnce(testSet, matchers.source);
  const unannotated: UnannotatedTerms[] = [];
  function add(terms: Terms, reading: Reading): void {
    const annotated = addTerms(testSet, terms, reading, { matchers });
    testSet = annotated.testSet;
    unannotated.push(annotated.unannotated);
  }
  const skipsGlossaries = options.ignoresTerms && hasReferences(testSet);
  if (texts.glossaries && !skipsGlossaries) add({ kind: "glossaries", entries: texts.glossaries }, texts.reading);
  const termsFile = reader.readTerms(testSet);
  if (termsFile) add(termsFile.terms, termsFile.reading);
  reader.requireSomethingToScore(testSet);
  testSet = reader.withLabelsInLimits(reader.withConditions(testSet, matchers.source));
  return {
    testSet,
    format: texts.format,
    warnings: reader.warnings(testSet, matchers),
    findings: joinUnannotated(unannotated),
  };
}

export function joinUnannotated(parts: UnannotatedTerms[]): UnannotatedTerms {
  const skipped = parts.flatMap((part) => part.skipped ?? []);
  return {
    dropped: parts.flatMap(({ dropped }) => dropped),
    ...(skipped.length > 0 && { skipped }),
    neverFound: parts.flatMap(({ neverFound }) => neverFound),
  };
}

/**
 * The steps of an import, each of which can be taken once. The reader opens every file and closes each as soon as it
 * has been parsed. So if the caller keeps no reference to the files, their memory is freed one by one.
 */
export class TestSetReader {
  readonly files: TestSetFiles<Reading> & { references: Reading[] };
  readonly #limits: Limits;
  readonly #readings: Reading[] = [];
  #ofLabels: Warning[] = [];

  constructor(files: TestSetFiles, { limits = LIMITS, encoding }: TestSetOptions) {
    checkTextFiles(files, limits);
    this.#limits = limits;
    const { langs, references = [], conditions = [] } = files;
    const textEncoding = [files, ...conditions].some(({ terms }) => terms) ? undefined : encoding;
    this.files = {
      langs,
      testset: files.testset && this.#open(files.testset, langs, textEncoding),
      source: files.source && this.#open(files.source, langs, textEncoding),
      references: references.map((file) => this.#open(file, langs, textEncoding)),
      docs: files.docs && this.#open(files.docs, langs, textEncoding),
      terms: files.terms && this.#open(files.terms, langs, encoding),
      conditions: conditions.map(({ name, terms }) => ({ name, terms: terms && this.#open(terms, langs, encoding) })),
    };
  }

  get hasReferences(): boolean {
    return this.files.testset !== undefined || this.files.references.length > 0;
  }

  /** Reads the source and the references. Where they come in several files, `join` makes a test set of them. */
  readTexts(join: (files: TextFile[]) => TestSet = joinTextFiles): Texts {
    const { testset, source } = this.files;
    if (!this.hasReferences) {
      if (source) return this.#parse(source, readLoneSource);
      const message = "There is no text. Give a test set in one file, a reference, or a source with its terms.";
      throw new Refusal({ code: "missing_reference", message });
    }
    if (testset) return this.#parse(testset, readWholeTestSet);
    const files = this.#readTextFiles();
    const { format, reading } = files[source ? 1 : 0];
    return { testSet: join(files), format, reading };
  }

  /** Reads the source file alone, if there is one. */
  readSource(): TextFile | undefined {
    const { source } = this.files;
    return source && this.#parse(source, (reading) => readTextFile(reading, "source"));
  }

  /** Groups the segments as the file of documents says, if there is one. */
  withDocuments<Segments extends Grouped>(testSet: Segments): Segments {
    const { docs } = this.files;
    return docs ? this.#parse(docs, (reading) => withDocuments(testSet, reading)) : testSet;
  }

  /** Reads the glossary or the term list that annotates the test set, if there is one. */
  readTerms(testSet: TestSet): { terms: Terms; reading: Reading } | undefined {
    const { terms } = this.files;
    return terms && this.#parse(terms, (reading) => ({ terms: readTerms(testSet, reading), reading }));
  }

  /** Refuses a test set that has neither references nor terms. */
  requireSomethingToScore(testSet: TestSet): void {
    if (hasReferences(testSet) || hasTerms(testSet)) return;
    const cause = this.files.terms
      ? "There is no reference, and none of the terms stands in the source, so there is nothing to score. Check the language pair and the order of the glossary's columns."
      : "There is no reference and no term, so there is nothing to score. Give a reference, a glossary (--terms), or a source that was downloaded with its terms.";
    throw new Refusal({ code: "missing_reference", message: cause });
  }

  /** Adds the declared conditions after those of the test set's file, or in place of the default condition. */
  withConditions(testSet: TestSet, matcher: Matcher): TestSet {
    const { conditions = [] } = this.files;
    let result =
      conditions.length > 0 && declaresNoCondition(testSet.conditions) ? { ...testSet, conditions: [] } : testSet;
    for (const { name, terms } of conditions) {
      checkCondition(result, name);
      const file = terms && this.#parse(terms, (reading) => ({ terms: readTermsFile(result, reading, name), reading }));
      result = withCondition(result, name, file, matcher);
    }
    return result;
  }

  /** Leaves out the labels that pass a limit, with a warning: a file's many domains are no reason to refuse it. */
  withLabelsInLimits(testSet: TestSet): TestSet {
    const faults = labelFaults(testSet.segments, this.#limits);
    if (faults.size === 0) return testSet;
    this.#ofLabels = Array.from(faults.values(), (fault) => ({
      code: "label_left_out",
      message: `${fault} It is left out, and gives no slices.`,
    }));
    const isFaulty = (name: string): boolean => faults.has(name);
    const segments = testSet.segments.map((segment) => ({
      ...withoutLabels(segment, isFaulty),
      terms: segment.terms.map((occurrence) => withoutLabels(occurrence, isFaulty)),
    }));
    return { ...testSet, segments };
  }

  /** Gives a reading with no content, which takes the problems and warnings of something that was stored earlier. */
  readingForStored(name: string): Reading {
    return this.#open({ name, bytes: new Uint8Array() }, this.files.langs);
  }

  /** Gives the warnings about the files, and then those about the test set that was made of them. */
  warnings(testSet: TestSet, matchers: Matchers): Warning[] {
    const ofFiles = this.#readings.flatMap((reading) => reading.warnings);
    return [
      // A file that is both source and reference is read twice, and would warn twice.
      ...new Map(ofFiles.map((warning) => [warning.message, warning])).values(),
      ...this.#ofLabels,
      ...unscoredWarnings(testSet),
      ...referenceWarnings(testSet.segments),
      ...forbiddenInReferences(testSet, matchers),
    ];
  }

  #open(file: InputFile, langs: Langs, encoding?: string): Reading {
    const reading = new Reading(file, langs, this.#limits, encoding);
    this.#readings.push(reading);
    return reading;
  }

  #parse<Result>(reading: Reading, parse: (reading: Reading) => Result): Result {
    try {
      return parse(reading);
    } finally {
      reading.close();
    }
  }

  /** Reads every file before it refuses, so that one refusal lists the problems of them all. */
  #readTextFiles(): TextFile[] {
    const { source, references } = this.files;
    const files: TextFile[] = [];
    const problems: Problem[] = [];
    for (const file of source ? [source, ...references] : references) {
      try {
        files.push(this.#parse(file, (reading) => readTextFile(reading, file === source ? "source" : "reference")));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problems.push(...error.problems);
      }
    }
    if (problems.length === 0) return files;
    throw new Refusal([...new Map(problems.map((each) => [describeProblem(each), each])).values()]);
  }
}

function checkTextFiles({ testset, source, references = [] }: TestSetFiles, limits: Limits): void {
  if (testset && (source || references.length > 0)) {
    const message = "Give either a test set in one file, or a source and references, but not both.";
    throw new Refusal({ code: "conflicting_files", message });
  }
  if (references.length > limits.referenceFiles) {
    const message = `The test set passes the limit of ${count(limits.referenceFiles, "file")} of references. Leave some out.`;
    throw new Refusal({ code: "too_many_references", message });
  }
  // The files are limited together too, because a test set is scored with all its texts in memory.
  const texts = source ? [source, ...references] : references;
  if (references.length === 0 || texts.length * limits.fileBytes <= limits.textBytes) return;
  const bytes = texts.reduce((sum, file) => sum + unwrapFile(file, limits).bytes.length, 0);
  if (bytes <= limits.textBytes) return;
  const message = `The source and the references have ${count(bytes, "byte")} together, and the limit is ${count(limits.textBytes, "byte")}. Leave out a reference, or split the test set; \`termboard score\` takes any size offline.`;
  throw new Refusal({ code: "test_set_too_large", message });
}

/** A downloaded source may be in a format that could hold a whole test set. */
function readLoneSource(reading: Reading): Texts {
  const format = formatOf(reading);
  const parsed = readSourceFile(reading);
  if (hasReferences(parsed.testSet)) {
    reading.refuse("misplaced_file", "The file has references too. Give it as the test set (--testset).");
  }
  return { ...parsed, format: format.name, reading };
}

function readWholeTestSet(reading: Reading): Texts {
  const format = formatOf(reading);
  if (format.readTestSet) return { ...format.readTestSet(reading), format: format.name, reading };
  if (format.isSource?.(reading) || (format.name === "text" && hasTermTags(reading))) return readLoneSource(reading);
  const file = readTextFile(reading, "reference");
  // A file with neither ids nor sources is only lines of text.
  if (file.entries[0].id === undefined && file.entries[0].source === undefined) {
    const message = `The file reads as ${format.title}, which cannot hold a whole test set. Give it as the source or as a reference. A table needs a first row that names its languages, "${reading.langs.source}" and "${reading.langs.target}".`;
    reading.refuse("unknown_format", message);
  }
  return { testSet: joinTextFiles([file]), format: format.name, reading };
}
