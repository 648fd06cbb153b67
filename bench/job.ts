import { runThrough } from "../core/base/steps.ts";
import type { TestSet } from "../core/base/test-set.ts";
import { createScorer } from "../library/index.ts";

/** A test set and the lines of each output, already read. */
export interface Texts {
  testSet: TestSet;
  outputs: string[][];
}

export interface Job extends Texts {
  /** The default is all of them. */
  metrics?: string[];
  bootstrap?: boolean;
}

export interface Timed {
  /** CPU time. */
  seconds: number;
  /** The seconds that passed, which are fewer where V8 compiles on another core. Only a whole command has them. */
  clock?: number;
  /** For each output, by the metric's id. */
  scores: Record<string, number>[];
}

/** Counts every thread of the process, and so the compiler and the garbage collector too. */
export function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export function runJob({ testSet, outputs, metrics, bootstrap }: Job): Timed {
  const scores: Timed["scores"] = [];
  const seconds = cpuSeconds(() => {
    const scorer = createScorer(testSet, { matching: "inflected", tokenizer: "13a" }, { metrics });
    for (const measurement of runThrough(scorer.measure(outputs))) {
      scores.push(scorer.scores(measurement));
      if (bootstrap) runThrough(scorer.resamples(measurement));
    }
  });
  return { seconds, scores };
}
