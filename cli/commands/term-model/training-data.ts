/** Writes the files that a term model is trained on: one for each epoch, with a JSON pair of texts on each line. */
import type { Langs } from "../../../core/base/test-set.ts";
import { count } from "../../../core/base/wording.ts";
import { NO_LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { lengthOf } from "../../../core/formats/segments/length.ts";
import { astrayPairs } from "../../../core/formats/segments/misalignment.ts";
import { readSourceFile } from "../../../core/formats/source-alone.ts";
import { type Tags, withTags } from "../../../core/formats/texts/tagged-text.ts";
import { Sampler } from "../../../core/term-banks/constraints.ts";
import { LONGEST_TRAINED, sentenceKey } from "../../../core/term-model/sentences.ts";
import { inputFile } from "../../terminal/files.ts";
import { Failure, note } from "../../terminal/terminal.ts";
import {
  type ConstrainedPair,
  type ConstraintOptions,
  constrainedPairs,
  NO_TERMS,
  readGlossary,
  spareTags,
} from "../term-banks/constrained-pairs.ts";
import { type CorpusPair, streamPairs } from "../term-banks/parallel-text.ts";
import { writeWhole } from "../term-banks/pending-file.ts";
import type { PretrainedModel } from "./models.ts";

export interface DataOptions extends ConstraintOptions {
  exclude?: string;
  untagged?: boolean;
}

/** Nearly every pair has aligned phrases, so one in this many goes untagged, lest the model forget plain text. */
const ONE_UNTAGGED_IN = 4;
/** The lengths of this many pairs are compared at a time. */
const PAIRS_IN_A_BLOCK = 5000;

/** A test set's segment may be a whole paragraph, where the corpus has its sentences. */
function sentencesIn(path: string, langs: Langs): Set<string> {
  const { testSet } = readSourceFile(new Reading(inputFile(path), langs, NO_LIMITS));
  const segmenter = new Intl.Segmenter(langs.source, { granularity: "sentence" });
  const texts = testSet.segments.flatMap(({ source }) => [
    source,
    ...Array.from(segmenter.segment(source), ({ segment }) => segment),
  ]);
  return new Set(texts.map(sentenceKey).filter(Boolean));
}

/** Leaves out the test set's sentences, and whatever would teach the model something other than translating. */
async function* usablePairs(options: DataOptions, langs: Langs): AsyncGenerator<CorpusPair> {
  const { exclude } = options;
  const excluded = exclude ? sentencesIn(exclude, langs) : new Set();
  const leftOut = { excluded: 0, unusable: 0, astray: 0 };
  const block: CorpusPair[] = [];
  function* emptyBlock(): Generator<CorpusPair> {
    const pairs = block.splice(0);
    const astray = astrayPairs({
      sources: pairs.map(({ source }) => lengthOf(source)),
      translations: pairs.map(({ target }) => lengthOf(target)),
    });
    leftOut.astray += astray.filter(Boolean).length;
    yield* pairs.filter((_, index) => !astray[index]);
  }
  for await (const pair of streamPairs(options)) {
    const [source, target] = [pair.source.trim(), pair.target.trim()];
    if (excluded.size > 0 && excluded.has(sentenceKey(source))) leftOut.excluded++;
    else if (!source || !target || Math.max(source.length, target.length) > LONGEST_TRAINED) leftOut.unusable++;
    else if (block.push({ ...pair, source, target }) === PAIRS_IN_A_BLOCK) yield* emptyBlock();
  }
  yield* emptyBlock();
  const report = (pairs: number, which: string): void => note(`Left out ${count(pairs, "pair")} ${which}.`);
  if (exclude) report(leftOut.excluded, `whose source is in ${exclude}`);
  if (leftOut.unusable) report(leftOut.unusable, `with a side that is blank or has over ${LONGEST_TRAINED} characters`);
  if (leftOut.astray) report(leftOut.astray, "whose lengths show them to be out of step");
}

async function* withNoCandidates(pairs: AsyncIterable<CorpusPair>): AsyncGenerator<ConstrainedPair> {
  for await (const pair of pairs) yield { pair, candidates: [] };
}

/** Each epoch has the same pairs, and its own sample of their terms. */
export async function writeEpochs(
  paths: string[],
  langs: Langs,
  { symbols, prefix }: PretrainedModel,
  options: DataOptions,
): Promise<{ tags: Tags | null; pairs: number }> {
  const glossary = readGlossary(options, langs);
  const tags = options.untagged
    ? null
    : await spareTags(
        symbols.filter((symbol) => !prefix.includes(symbol)),
        options,
        glossary,
      );
  const usable = usablePairs(options, langs);
  const sampler = new Sampler(options.seed);
  let pairs = 0;
  await writeWhole(paths, async (files) => {
    for await (const { pair, candidates } of tags
      ? constrainedPairs(usable, langs, glossary, options)
      : withNoCandidates(usable)) {
      pairs++;
      for (const [epoch, file] of files.entries()) {
        const isTagged = tags && (glossary || (pairs + epoch) % ONE_UNTAGGED_IN > 0);
        const source = isTagged ? withTags(pair.source, sampler.choose(candidates), tags) : pair.source;
        file.write(`${JSON.stringify([prefix + source, pair.target])}\n`);
      }
    }
    if (pairs === 0) throw new Failure("No pair is left to train on.");
    if (tags && sampler.sentences.length === 1) throw new Failure(NO_TERMS);
  });
  const terms = sampler.sentences.reduce((sum, sentences, each) => sum + sentences * each, 0);
  const tagged = tags ? `, with ${count(terms, "term")} in all. The tags are ${tags.join(" ")}` : "";
  note(`The model will see ${count(pairs, "pair")} in each of ${count(paths.length, "epoch")}${tagged}.`);
  return { tags, pairs };
}
