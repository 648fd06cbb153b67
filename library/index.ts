/** What `import … from "termboard"` gives. docs/library.md describes it. */
import { readInstalledData } from "../cli/serve/installation.ts";
import type { Steps } from "../core/base/steps.ts";
import type { Langs, TestSet } from "../core/base/test-set.ts";
import * as formats from "../core/formats/test-set.ts";
import { DICTIONARY_ASSET } from "../core/language/ipadic.ts";
import { type Languages, languagesOf } from "../core/language/language.ts";
import type { ScoringSettings } from "../core/metrics/metric.ts";
import * as scoring from "../core/scoring/scorer.ts";
import type { SentencePair } from "../core/term-banks/aligned-phrases.ts";
import type { Candidate } from "../core/term-banks/bank.ts";
import * as extraction from "../core/term-banks/extract.ts";

export { type Problem, Refusal, type Warning } from "../core/base/refusal.ts";
export { runThrough, type Steps } from "../core/base/steps.ts";
export {
  type Langs,
  type Occurrence,
  type Segment,
  type Source,
  sourceOf,
  type TestSet,
} from "../core/base/test-set.ts";
export type { InputFile } from "../core/formats/files/input-file.ts";
export { LIMITS, type Limits, NO_LIMITS } from "../core/formats/files/limits.ts";
export { type OutputOptions, type OutputRead, readOutput } from "../core/formats/output.ts";
export type { TestSetFiles, TestSetOptions, TestSetRead } from "../core/formats/test-set.ts";
export { parseLangs } from "../core/language/codes.ts";
export { defaultTokenizer, type TokenizerName } from "../core/language/tokenizers.ts";
export type { Metric } from "../core/metrics/metric.ts";
export { findMetric, METRICS } from "../core/metrics/registry.ts";
export type { Measurement } from "../core/scoring/measurement.ts";
export type { Scorer } from "../core/scoring/scorer.ts";
export { type Significance, significanceOf } from "../core/scoring/significance.ts";
export type { Explanation } from "../core/scoring/tally.ts";
export type { ExtractOptions } from "../core/term-banks/extract.ts";
export type { Matching } from "../core/terms/form-index.ts";
export type { Candidate, ScoringSettings, SentencePair };

export interface ScorerOptions extends scoring.ScorerOptions {
  /** The bytes of `termboard/japanese-dictionary`, for a program that has loaded them itself. */
  japaneseDictionary?: Uint8Array;
}

function loadLanguages(langs: Langs, japaneseDictionary?: Uint8Array): Languages {
  return languagesOf(langs, (path) => (path === DICTIONARY_ASSET && japaneseDictionary) || readInstalledData(path));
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
