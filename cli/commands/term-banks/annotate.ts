/** `termboard terms annotate` writes training data in which terms are tagged with their translations. */
import { count } from "../../../core/base/wording.ts";
import { DEFAULT_TAGS, parseTags, requireNoTag, type Tags, withTags } from "../../../core/formats/texts/tagged-text.ts";
import { parseLangs } from "../../../core/language/codes.ts";
import { Sampler } from "../../../core/term-banks/constraints.ts";
import { readVocabulary } from "../../../core/term-banks/spare-symbols.ts";
import type { GlossaryEntry } from "../../../core/terms/glossary.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure, print, printJson } from "../../terminal/terminal.ts";
import {
  type ConstraintOptions,
  constrainedPairs,
  NO_TERMS,
  readGlossary,
  requireNoPipe,
  spareTags,
} from "./constrained-pairs.ts";
import { type CorpusOptions, type CorpusPair, streamPairs } from "./parallel-text.ts";
import { requireOwnFiles, writeWhole } from "./pending-file.ts";

export interface AnnotateOptions extends ConstraintOptions {
  outputSource: string;
  outputTarget: string;
  tags?: string;
  vocab?: string;
  onlyAnnotated?: boolean;
  json?: boolean;
}

export async function annotateCorpus(options: AnnotateOptions): Promise<void> {
  const { source, reference, tmx, alignments, terms, vocab, outputSource, outputTarget } = options;
  requireOwnFiles([outputSource, outputTarget], [source, reference, tmx, alignments, terms, vocab]);
  const langs = parseLangs(options.langs);
  const glossary = readGlossary(options, langs);
  const sampler = new Sampler(options.seed);
  const tags = await chooseTags(options, glossary);

  const constrained = constrainedPairs(withoutTags(options, tags), langs, glossary, options);
  await writeWhole([outputSource, outputTarget], async ([sources, targets]) => {
    for await (const { pair, candidates } of constrained) {
      const chosen = sampler.choose(candidates);
      if (chosen.length === 0 && options.onlyAnnotated) continue;
      sources.write(withTags(pair.source, chosen, tags));
      targets.write(pair.target);
    }
    if (sampler.sentences.length === 1) throw new Failure(NO_TERMS);
  });
  report(sampler.sentences, tags, options);
}

async function chooseTags(options: AnnotateOptions, glossary?: GlossaryEntry[]): Promise<Tags> {
  const { vocab, tags, source, reference, tmx } = options;
  if (vocab === undefined) return tags === undefined ? DEFAULT_TAGS : parseTags(tags);
  requireNoPipe([source, reference, tmx], "--vocab");
  return spareTags(readVocabulary(inputFile(vocab)), options, glossary);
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
