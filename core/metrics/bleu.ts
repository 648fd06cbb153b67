import { once } from "../base/once.ts";
import { TOKENIZERS, type Tokenizer, tokenize13a } from "../language/tokenizers.ts";
import { trimTrailingWhiteSpace } from "../language/white-space.ts";
import type { Comparison, Metric, SegmentContext, Setup } from "./metric.ts";
import { countNgrams, NgramIndex } from "./tuned/ngram-index.ts";
import { BEYOND_RULE_13A, copyOf, type Symbols, type Vocabulary, vocabularyOf } from "./tuned/vocabulary.ts";

const ORDER = 4;

export const bleu: Metric = {
  id: "bleu",
  name: "BLEU",
  kind: "generic",
  higherIsBetter: true,
  canRank: true,
  needsReferences: true,
  summary: "How many of the output's runs of one to four words the reference has too, with a penalty for being short.",
  version: 1,
  settings: ({ outline, settings }) => ({
    nrefs: outline.references,
    case: "mixed",
    eff: "no",
    tok: settings.tokenizer,
    smooth: "exp",
  }),
  units: { width: 1 + 2 * ORDER, areCounts: true, measure },
  formula,
};

interface References {
  tokenize: Tokenizer;
  vocabulary: Vocabulary;
  index: NgramIndex;
  /** The references' lengths, in rising order. */
  lengths: number[];
}

const ROW = Array.from({ length: 1 + 2 * ORDER }, () => 0);

const tokenizerOf = once(
  ({ settings, languages }: Setup): Tokenizer => TOKENIZERS[settings.tokenizer](languages.target.read),
);

const referencesOf = once((item: SegmentContext): References => {
  const { setup, segment } = item;
  const tokenize = tokenizerOf(setup);
  const vocabulary = vocabularyOf(item);
  const references = segment.references.map((line) => copyOf(tokensOf(line, tokenize, vocabulary, true)));
  const lengths = references.map(({ length }) => length).sort((a, b) => a - b);
  return { tokenize, vocabulary, index: new NgramIndex(references, ORDER), lengths };
});

function tokensOf(line: string, tokenize: Tokenizer, vocabulary: Vocabulary, learns: boolean): Symbols {
  const needsTokenizer = tokenize !== tokenize13a || BEYOND_RULE_13A.test(line);
  if (!needsTokenizer) return vocabulary.read(line, learns).by13a;
  return vocabulary.readWords(tokenize(trimTrailingWhiteSpace(line)).join(" "), learns);
}

/** A row has the closest reference length (the shorter in a tie), then each order's n-grams and matches. */
function measure({ item, output }: Comparison): number[] {
  const { tokenize, vocabulary, index, lengths } = referencesOf(item);
  const words = tokensOf(output, tokenize, vocabulary, false);
  let closest = lengths[0];
  for (let other = 1; other < lengths.length; other++) {
    if (Math.abs(lengths[other] - words.length) < Math.abs(closest - words.length)) closest = lengths[other];
  }
  ROW[0] = closest;
  const matches = index.matches(words);
  for (let n = 1; n <= ORDER; n++) {
    ROW[2 * n - 1] = countNgrams(words.length, n);
    ROW[2 * n] = matches[n];
  }
  return ROW;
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
