// What `import … from "termboard"` gives. docs/library.md describes it.
export type { InputFile } from "./formats/input-file.ts";
export { LIMITS, type Limits, NO_LIMITS } from "./formats/limits.ts";
export { type OutputOptions, type OutputRead, readOutput } from "./formats/output.ts";
export { readTestSet, type TestSetFiles, type TestSetOptions, type TestSetRead } from "./formats/test-set.ts";
export { parseLangs } from "./languages.ts";
export type { Metric } from "./metrics/metric.ts";
export { findMetric, METRICS } from "./metrics/registry.ts";
export { type Problem, Refusal, type Warning } from "./refusal.ts";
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
export { runThrough, type Steps } from "./steps.ts";
export type { SentencePair } from "./termbank/aligned-phrases.ts";
export type { Candidate } from "./termbank/candidate.ts";
export { type ExtractOptions, extractCandidates } from "./termbank/extract.ts";
export { type Langs, type Occurrence, type Segment, type Source, sourceOf, type TestSet } from "./test-set.ts";
export { defaultTokenizer, type TokenizerName } from "./tokenizers/registry.ts";
