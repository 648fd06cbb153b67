// What `import … from "termboard"` gives. docs/library.md describes it.

export { type Problem, Refusal, type Warning } from "./base/refusal.ts";
export { runThrough, type Steps } from "./base/steps.ts";
export { type Langs, type Occurrence, type Segment, type Source, sourceOf, type TestSet } from "./base/test-set.ts";
export type { InputFile } from "./formats/input-file.ts";
export { LIMITS, type Limits, NO_LIMITS } from "./formats/limits.ts";
export { type OutputOptions, type OutputRead, readOutput } from "./formats/output.ts";
export { readTestSet, type TestSetFiles, type TestSetOptions, type TestSetRead } from "./formats/test-set.ts";
export { parseLangs } from "./language/codes.ts";
export { defaultTokenizer, type TokenizerName } from "./language/tokenizers/registry.ts";
export type { Metric } from "./metrics/metric.ts";
export { findMetric, METRICS } from "./metrics/registry.ts";
export {
  createScorer,
  type Explanation,
  type Matching,
  type Measurement,
  type Scorer,
  type ScorerOptions,
  type ScoringSettings,
} from "./scoring/scorer.ts";
export { type Significance, significanceOf } from "./scoring/significance.ts";
export type { SentencePair } from "./term-banks/aligned-phrases.ts";
export type { Candidate } from "./term-banks/candidate.ts";
export { type ExtractOptions, extractCandidates } from "./term-banks/extract.ts";
