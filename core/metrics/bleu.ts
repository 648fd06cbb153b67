import { TOKENIZERS } from "../tokenizers/registry.ts";
import { trimTrailingWhiteSpace } from "../tokenizers/white-space.ts";
import type { Comparison, Item, Metric, Setup } from "./metric.ts";
import { countNgrams, NgramIndex } from "./ngrams/ngram-index.ts";
import { type Spaced, spaced } from "./ngrams/spaced.ts";
import { spaced13a } from "./ngrams/spaced-13a.ts";
import { Vocabulary } from "./ngrams/vocabulary.ts";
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

interface References {
  tokenize(line: string): Spaced;
  vocabulary: Vocabulary;
  index: NgramIndex;
  /** In rising order. */
  lengths: number[];
}

const tokenizerOf = once((setup: Setup): References["tokenize"] => {
  if (setup.settings.tokenizer === "13a") return spaced13a;
  const tokenize = TOKENIZERS[setup.settings.tokenizer](setup);
  return (line) => spaced(tokenize(line).join(" "));
});

const referencesOf = once(({ setup, segment }: Item): References => {
  const tokenize = tokenizerOf(setup);
  const texts = segment.references.map((line) => tokenize(trimTrailingWhiteSpace(line)).slice());
  const vocabulary = new Vocabulary(texts.reduce((sum, { length }) => sum + length, 0));
  const references = texts.map((text) => vocabulary.number(text, true).slice());
  const lengths = references.map(({ length }) => length).sort((a, b) => a - b);
  return { tokenize, vocabulary, index: new NgramIndex(references, ORDER), lengths };
});

/** The closest reference length (the shorter in a tie), then the output's n-grams and its matches for each order. */
function measure({ item, output }: Comparison): number[] {
  const { tokenize, vocabulary, index, lengths } = referencesOf(item);
  const words = vocabulary.number(tokenize(trimTrailingWhiteSpace(output)));
  const row = [lengths.reduce((a, b) => (Math.abs(b - words.length) < Math.abs(a - words.length) ? b : a))];
  const matches = index.matches(words);
  for (let n = 1; n <= ORDER; n++) row.push(countNgrams(words.length, n), matches[n - 1]);
  return row;
}

function formula(sums: ArrayLike<number>): number {
  const [referenceLength, outputLength, matchedWords] = [sums[0], sums[1], sums[2]];
  if (matchedWords === 0) return 0;
  let logPrecisions = 0;
  let smoothed = 1;
  for (let n = 1; n <= ORDER; n++) {
    const ngrams = sums[2 * n - 1];
    const matches = sums[2 * n];
    if (ngrams === 0) return 0;
    // The first order without a match counts half a match, the next a quarter, and so on.
    if (matches === 0) smoothed /= 2;
    logPrecisions += Math.log((matches || smoothed) / ngrams);
  }
  const logBrevityPenalty = Math.min(1 - referenceLength / outputLength, 0);
  return 100 * Math.exp(logBrevityPenalty + logPrecisions / ORDER);
}
