import { once } from "../../../../core/base/once.ts";
import { runThrough } from "../../../../core/base/steps.ts";
import type { TestSet } from "../../../../core/base/test-set.ts";
import { languagesOf } from "../../../../core/language/language.ts";
import type { ScoringSettings } from "../../../../core/metrics/metric.ts";
import { outlineOf } from "../../../../core/metrics/outline.ts";
import type { Selection } from "../../../../core/metrics/selection.ts";
import { createScorer, type Scorer } from "../../../../core/scoring/scorer.ts";
import { EXAMPLE, SENTENCES, SYSTEMS } from "./example.ts";

const SETTINGS: ScoringSettings = { matching: "inflected", tokenizer: "13a" };

export interface ScoredSystem {
  name: string;
  scores: Record<string, number>;
  /** Its outcomes in the whole example. */
  selection: Selection;
}

export interface ScoredExample extends Pick<Scorer, "signatures" | "absent"> {
  systems: ScoredSystem[];
}

function noData(path: string): never {
  throw new Error(`The example cannot read ${path}.`);
}

const score = once((testSet: TestSet): ScoredExample => {
  const scorer = createScorer(testSet, languagesOf(testSet.langs, noData), SETTINGS);
  const outputs = SYSTEMS.map((_, system) => SENTENCES.map((sentence) => sentence.outputs[system]));
  const whole = { outline: outlineOf(testSet), segments: [...testSet.segments.keys()] };
  const systems = runThrough(scorer.measure(outputs)).map((measurement, system) => ({
    name: SYSTEMS[system],
    scores: scorer.scores(measurement),
    selection: { ...whole, outcomes: measurement.outcomes },
  }));
  return { signatures: scorer.signatures, absent: scorer.absent, systems };
});

/** By the scorer that scores every board, so the pages cannot drift from it. */
export const scoreExample = (): ScoredExample => score(EXAMPLE);
