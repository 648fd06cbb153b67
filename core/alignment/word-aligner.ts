import type { Steps } from "../base/steps.ts";
import { gridOf, numberPairs, type Side } from "./co-occurrences.ts";
import { Direction } from "./direction.ts";
import { growDiagFinalAnd, type Link } from "./links.ts";

/** fast_align's five iterations are four that learn, and one that aligns. */
export const ROUNDS = 4;

/** Takes the numbers of the words. One that training did not see is -1, and stays unaligned. */
export type WordAligner = (source: Int32Array, target: Int32Array) => Link[];

/** No sentence may be empty. `onRound` is told of each direction's rounds, so twice `ROUNDS` times. */
export function* trainWordAligner(source: Side, target: Side, onRound?: () => void): Steps<WordAligner> {
  const { table, grids } = yield* numberPairs(source, target);
  const forward = new Direction(table, "target", target.vocabularySize);
  const backward = new Direction(table, "source", source.vocabularySize);
  for (let round = 0; round < ROUNDS; round++) {
    yield* forward.learn(source, target, grids);
    onRound?.();
    yield* backward.learn(target, source, grids);
    onRound?.();
  }
  return (sourceWords, targetWords) => {
    const grid = gridOf(table, sourceWords, targetWords);
    return growDiagFinalAnd(
      forward.align(grid, sourceWords.length, targetWords),
      backward.align(grid, targetWords.length, sourceWords),
    );
  };
}
