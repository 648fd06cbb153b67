import { TOKENIZERS, type Tokenizer } from "../tokenizers/registry.ts";
import { trimTrailingWhiteSpace } from "../tokenizers/white-space.ts";
import type { Comparison, Item, Metric, Setup } from "./metric.ts";
import { countNgrams, WordNgramIndex } from "./ngram-index.ts";
import { once } from "./once.ts";

const ORDER = 4;

export const bleu: Metric = {
  id: "bleu",
  name: "BLEU",
  kind: "generic",
  higherIsBetter: true,
  canRank: true,
  summary: "How many of the output's runs of one to four words the reference has too, with a penalty for being short.",
  version: 1,
  settings: ({ testSet, settings }) => ({
    nrefs: testSet.segments[0].references.length,
    case: "mixed",
    eff: "no",
    tok: settings.tokenizer,
    smooth: "exp",
  }),
  units: { width: 1 + 2 * ORDER, measure },
  formula,
};

const tokenizerOf = once((setup: Setup): Tokenizer => {
  const tokenize = TOKENIZERS[setup.settings.tokenizer](setup);
  return (line) => tokenize(trimTrailingWhiteSpace(line));
});

const referencesOf = once(({ setup, segment }: Item): { lengths: number[]; index: WordNgramIndex } => {
  const references = segment.references.map(tokenizerOf(setup));
  const lengths = references.map(({ length }) => length).sort((a, b) => a - b);
  return { lengths, index: new WordNgramIndex(references, ORDER) };
});

/** The closest reference length (the shorter in a tie), then the output's n-grams and its matches for each order. */
function measure({ item, output }: Comparison): number[] {
  const { lengths, index } = referencesOf(item);
  const words = tokenizerOf(item.setup)(output);
  const row = [lengths.reduce((a, b) => (Math.abs(b - words.length) < Math.abs(a - words.length) ? b : a))];
  for (const [order, matches] of index.matches(words).entries())
    row.push(countNgrams(words.length, order + 1), matches);
  return row;
}

function formula(sums: ArrayLike<number>): number {
  const [referenceLength, outputLength, matchedWords] = [sums[0], sums[1], sums[2]];
  if (matchedWords === 0) return 0;
  let logPrecisions = 0;
  let smoothed = 1;
  for (let n = 1; n <= ORDER; n++) {
    const [ngrams, matches] = [sums[2 * n - 1], sums[2 * n]];
    if (ngrams === 0) return 0;
    // The first order without a match counts half a match, the next a quarter, and so on.
    if (matches === 0) smoothed /= 2;
    logPrecisions += Math.log((matches || smoothed) / ngrams);
  }
  const logBrevityPenalty = Math.min(1 - referenceLength / outputLength, 0);
  return 100 * Math.exp(logBrevityPenalty + logPrecisions / ORDER);
}
