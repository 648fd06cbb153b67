/** `termboard terms annotate` writes training data in which terms are tagged with their translations. */
import { statSync } from "node:fs";
import type { Langs } from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { collectGlossary } from "../../../core/formats/terms/glossary-rows.ts";
import { termFormatOf } from "../../../core/formats/terms/terms.ts";
import {
  type Constraint,
  DEFAULT_TAGS,
  parseTags,
  requireNoTag,
  type Tags,
  withTags,
} from "../../../core/formats/texts/tagged-text.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { glossaryConstraints, PseudoTerms, Sampler } from "../../../core/term-banks/constraints.ts";
import { readVocabulary, SpareSymbols } from "../../../core/term-banks/spare-symbols.ts";
import type { GlossaryEntry } from "../../../core/terms/glossary.ts";
import { installedLanguages } from "../../serve/installation.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure, note, print, printJson } from "../../terminal/terminal.ts";
import { alignerFor } from "./aligning.ts";
import { type CorpusOptions, type CorpusPair, streamPairs } from "./parallel-text.ts";
import { requireOwnFiles, writeWhole } from "./pending-file.ts";

export interface AnnotateOptions extends CorpusOptions {
  outputSource: string;
  outputTarget: string;
  terms?: string;
  encoding?: string;
  learnFrom: number;
  tags?: string;
  vocab?: string;
  onlyAnnotated?: boolean;
  seed: number;
  json?: boolean;
}

const PAIRS_BETWEEN_NOTES = 100_000;

export async function annotateCorpus(options: AnnotateOptions): Promise<void> {
  const { source, reference, tmx, alignments, terms, vocab, outputSource, outputTarget } = options;
  requireOwnFiles([outputSource, outputTarget], [source, reference, tmx, alignments, terms, vocab]);
  const langs = parseLangs(options.langs);
  const glossary = terms ? readGlossary(new Reading(inputFile(terms), langs, NO_LIMITS, options.encoding)) : undefined;
  const sampler = new Sampler(options.seed);
  const tags = await chooseTags(options, glossary);

  const pairs = withoutTags(options, tags);
  const constrained = glossary ? fromGlossary(pairs, glossary, langs) : fromAlignedPhrases(pairs, langs, options);
  await writeWhole([outputSource, outputTarget], async ([sources, targets]) => {
    for await (const { pair, candidates } of constrained) {
      if (pair.line % PAIRS_BETWEEN_NOTES === 0) note(`${count(pair.line, "pair")} so far`);
      const chosen = sampler.choose(candidates);
      if (chosen.length === 0 && options.onlyAnnotated) continue;
      sources.write(withTags(pair.source, chosen, tags));
      targets.write(pair.target);
    }
    if (sampler.sentences.length === 1) {
      throw new Failure(
        "No term stands in both a sentence and its translation. Check the files and the language pair.",
      );
    }
  });
  report(sampler.sentences, tags, options);
}

function readGlossary(reading: Reading): GlossaryEntry[] {
  const format = termFormatOf(reading);
  if ("readList" in format) {
    throw new Failure(`${reading.name} lists terms for each segment. Give a glossary: CSV, TSV, XLSX, TBX or JSON.`);
  }
  const entries = collectGlossary(reading, format);
  for (const { message } of reading.warnings) note(`warning: ${message}`);
  return entries;
}

async function chooseTags(options: AnnotateOptions, glossary: GlossaryEntry[] = []): Promise<Tags> {
  const { vocab, tags, source, reference, tmx } = options;
  if (vocab === undefined) return tags === undefined ? DEFAULT_TAGS : parseTags(tags);
  const pipe = [source, reference, tmx].find((path) => path && statSync(path, { throwIfNoEntry: false })?.isFIFO());
  if (pipe) throw new Failure(`${pipe} is a pipe, and --vocab reads the corpus twice. Give a file.`);
  const spare = new SpareSymbols(readVocabulary(inputFile(vocab)));
  for (const entry of glossary) spare.exclude([entry.source, ...entry.targets, entry.preferred].join(" "));
  for await (const pair of streamPairs({ ...options, alignments: undefined })) spare.exclude(pair.source + pair.target);
  return spare.tags();
}

/** Streams the pairs, and refuses any whose text holds one of the tags already. */
async function* withoutTags(options: CorpusOptions, tags: Tags): AsyncGenerator<CorpusPair> {
  for await (const pair of streamPairs(options)) {
    const { tmx, source, reference } = options;
    const [what, line] = tmx ? [`Unit ${pair.line}`] : ["The line", pair.line];
    requireNoTag(pair.source, tags, what, { file: tmx ?? source, line });
    requireNoTag(pair.target, tags, what, { file: tmx ?? reference, line });
    yield pair;
  }
}

function report(byTerms: number[], tags: Tags, { onlyAnnotated, json, vocab }: AnnotateOptions): void {
  const read = byTerms.reduce((sum, pairs) => sum + pairs);
  const written = onlyAnnotated ? read - byTerms[0] : read;
  if (json) {
    printJson({ tags, read, written, byTerms });
    return;
  }
  print(`Tags${vocab ? ", which the corpus never uses" : ""}: ${tags.join(" ")}`);
  print(`Read ${count(read, "pair")}, and wrote ${count(written, "pair")}.`);
  for (const [terms, pairs] of byTerms.entries()) print(`  ${count(terms, "term")}: ${count(pairs, "pair")}`);
}

/** The candidates are all the terms that could be annotated in the pair. */
interface ConstrainedPair {
  pair: CorpusPair;
  candidates: Constraint[];
}

async function* fromGlossary(
  pairs: AsyncIterable<CorpusPair>,
  entries: GlossaryEntry[],
  langs: Langs,
): AsyncGenerator<ConstrainedPair> {
  const find = glossaryConstraints(entries, installedLanguages(langs));
  for await (const pair of pairs) yield { pair, candidates: find(pair.source, pair.target) };
}

/** Only the first pairs are held in memory, to learn from. */
async function* fromAlignedPhrases(
  pairs: AsyncGenerator<CorpusPair>,
  langs: Langs,
  { learnFrom, alignments }: { learnFrom: number; alignments?: string },
): AsyncGenerator<ConstrainedPair> {
  const first: CorpusPair[] = [];
  while (first.length < learnFrom) {
    const next = await pairs.next();
    if (next.done) break;
    first.push(next.value);
  }
  const align = await alignerFor(first, langs, alignments);
  const pseudoTerms = new PseudoTerms();
  const aligned = first.map((pair) => ({ ...pair, phrases: align(pair) }));
  for (const pair of aligned) pseudoTerms.learn(pair);
  for (const pair of aligned.splice(0)) yield { pair, candidates: pseudoTerms.in(pair) };
  for await (const pair of pairs) yield { pair, candidates: pseudoTerms.in({ ...pair, phrases: align(pair) }) };
}
