/** What `import … from "termboard"` gives. docs/library.md describes it. */
import type { Steps } from "./base/steps.ts";
import type { Langs, TestSet } from "./base/test-set.ts";
import * as formats from "./formats/test-set.ts";
import { type Languages, languagesOf } from "./language/language.ts";
import type { ScoringSettings } from "./metrics/metric.ts";
import * as scoring from "./scoring/scorer.ts";
import type { SentencePair } from "./term-banks/aligned-phrases.ts";
import type { Candidate } from "./term-banks/bank.ts";
import * as extraction from "./term-banks/extract.ts";

export { type Problem, Refusal, type Warning } from "./base/refusal.ts";
export { runThrough, type Steps } from "./base/steps.ts";
export { type Langs, type Occurrence, type Segment, type Source, sourceOf, type TestSet } from "./base/test-set.ts";
export type { InputFile } from "./formats/files/input-file.ts";
export { LIMITS, type Limits, NO_LIMITS } from "./formats/files/limits.ts";
export { type OutputOptions, type OutputRead, readOutput } from "./formats/output.ts";
export type { TestSetFiles, TestSetOptions, TestSetRead } from "./formats/test-set.ts";
export { parseLangs } from "./language/codes.ts";
export { defaultTokenizer, type TokenizerName } from "./language/tokenizers.ts";
export type { Metric } from "./metrics/metric.ts";
export { findMetric, METRICS } from "./metrics/registry.ts";
export type { Measurement } from "./scoring/measurement.ts";
export type { Scorer } from "./scoring/scorer.ts";
export { type Significance, significanceOf } from "./scoring/significance.ts";
export type { Explanation } from "./scoring/tally.ts";
export type { ExtractOptions } from "./term-banks/extract.ts";
export type { Matching } from "./terms/form-index.ts";
export type { Candidate, ScoringSettings, SentencePair };

export interface ScorerOptions extends scoring.ScorerOptions {
  /** The bytes of `termboard/japanese-dictionary`. Only the tokenizer `ja-mecab` needs them. */
  japaneseDictionary?: Uint8Array;
}

function loadLanguages(langs: Langs, japaneseDictionary?: Uint8Array): Languages {
  return languagesOf(langs, () => {
    if (!japaneseDictionary) throw new TypeError("The ja-mecab tokenizer was given no dictionary.");
    return japaneseDictionary;
  });
}

export function readTestSet(files: formats.TestSetFiles, options?: formats.TestSetOptions): formats.TestSetRead {
  return formats.readTestSet(files, loadLanguages(files.langs), options);
}

export function createScorer(testSet: TestSet, settings: ScoringSettings, options: ScorerOptions = {}): scoring.Scorer {
  return scoring.createScorer(testSet, loadLanguages(testSet.langs, options.japaneseDictionary), settings, options);
}

export function extractCandidates(
  pairs: readonly SentencePair[],
  langs: Langs,
  options?: extraction.ExtractOptions,
): Steps<Candidate[]> {
  return extraction.extractCandidates(pairs, loadLanguages(langs), options);
}
