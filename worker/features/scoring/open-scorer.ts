import type { TestSet } from "../../../core/base/test-set.ts";
import { createScorer, type Scorer, type ScoringSettings } from "../../../core/scoring/scorer.ts";
import type { Scoped } from "../../../schema/summary.ts";
import type { Services } from "../../platform/services.ts";
import { drawHoldout } from "../test-sets/holdout.ts";
import { loadTokenizerData } from "./tokenizer-data.ts";

export interface ScopedScorer {
  scorer: Scorer;
  /** Works something out for each scope, from the indices of its segments. */
  inEachScope<Value>(work: (segments: number[]) => Value | Promise<Value>): Promise<Scoped<Value>>;
}

export async function openScorer(
  services: Services,
  testSet: TestSet,
  settings: ScoringSettings,
  holdout: { seed: string; share: number },
  metrics?: readonly string[],
): Promise<ScopedScorer> {
  const heldOut = await drawHoldout(testSet.segments, holdout.seed, holdout.share);
  const all = [...testSet.segments.keys()];
  const data = await loadTokenizerData(services.assets, settings.tokenizer);
  return {
    scorer: createScorer(testSet, settings, { ...data, metrics }),
    inEachScope: async (work) => ({
      live: heldOut.size ? await work(all.filter((index) => !heldOut.has(index))) : undefined,
      final: await work(all),
    }),
  };
}
