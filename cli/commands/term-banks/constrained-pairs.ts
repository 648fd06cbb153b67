/** Streams parallel text with the terms that could be tagged in each pair. Whatever makes training data starts here. */
import { statSync } from "node:fs";
import type { Langs } from "../../../core/base/test-set.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { collectGlossary } from "../../../core/formats/terms/glossary-rows.ts";
import { termFormatOf } from "../../../core/formats/terms/terms.ts";
import type { Constraint, Tags } from "../../../core/formats/texts/tagged-text.ts";
import { glossaryConstraints, pseudoTermsIn } from "../../../core/term-banks/constraints.ts";
import { Lemmas } from "../../../core/term-banks/lemmas.ts";
import { SpareSymbols } from "../../../core/term-banks/spare-symbols.ts";
import type { GlossaryEntry } from "../../../core/terms/glossary.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure, note } from "../../terminal/terminal.ts";
import { alignerFor } from "./aligning.ts";
import { type CorpusOptions, type CorpusPair, streamPairs } from "./parallel-text.ts";

export interface ConstraintOptions extends CorpusOptions {
  terms?: string;
  encoding?: string;
  learnFrom: number;
  seed: number;
}

export const NO_TERMS = "No term stands in both a sentence and its translation. Check the files and the language pair.";

export function readGlossary({ terms, encoding }: ConstraintOptions, langs: Langs): GlossaryEntry[] | undefined {
  if (!terms) return undefined;
  const reading = new Reading(inputFile(terms), langs, NO_LIMITS, encoding);
  const format = termFormatOf(reading);
  if ("readList" in format) {
    throw new Failure(`${reading.name} lists terms for each segment. Give a glossary: CSV, TSV, XLSX, TBX or JSON.`);
  }
  const entries = collectGlossary(reading, format);
  for (const { message } of reading.warnings) note(`warning: ${message}`);
  return entries;
}

/** `reader` names what would read a pipe for a second time, and find it empty. */
export function requireNoPipe(paths: (string | undefined)[], reader: string): void {
  const pipe = paths.find((path) => path && statSync(path, { throwIfNoEntry: false })?.isFIFO());
  if (pipe) throw new Failure(`${pipe} is a pipe, and ${reader} reads the corpus twice. Give a file.`);
}

/** Reads the whole corpus, to find three symbols of a vocabulary that neither it nor the glossary uses. */
export async function spareTags(
  vocabulary: string[],
  corpus: CorpusOptions,
  glossary: GlossaryEntry[] = [],
): Promise<Tags> {
  const spare = new SpareSymbols(vocabulary);
  for (const entry of glossary) spare.exclude([entry.source, ...entry.targets, entry.preferred].join(" "));
  for await (const pair of streamPairs({ ...corpus, alignments: undefined })) spare.exclude(pair.source + pair.target);
  return spare.tags();
}

/** The candidates are all the terms that could be tagged in the pair. */
export interface ConstrainedPair {
  pair: CorpusPair;
  candidates: Constraint[];
}

/** The terms are a glossary's, or else aligned phrases. For those, the first pairs are held in memory to learn from. */
export async function* constrainedPairs(
  pairs: AsyncGenerator<CorpusPair>,
  langs: Langs,
  glossary: GlossaryEntry[] | undefined,
  { learnFrom, alignments }: ConstraintOptions,
): AsyncGenerator<ConstrainedPair> {
  const languages = installedLanguages(langs);
  if (glossary) {
    const find = glossaryConstraints(glossary, languages);
    for await (const pair of pairs) yield { pair, candidates: find(pair.source, pair.target) };
    return;
  }
  const first: CorpusPair[] = [];
  while (first.length < learnFrom) {
    const next = await pairs.next();
    if (next.done) break;
    first.push(next.value);
  }
  const align = await alignerFor(first, langs, alignments);
  const lemmas = new Lemmas(
    languages.target,
    first.map(({ target }) => target),
  );
  for (const some of [first.splice(0), pairs]) {
    for await (const pair of some) yield { pair, candidates: pseudoTermsIn({ ...pair, phrases: align(pair) }, lemmas) };
  }
}
