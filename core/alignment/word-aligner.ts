/** A word aligner after fast_align: it trains a model in each direction, and joins the links of the two. */
import type { Steps } from "../base/steps.ts";
import { gridOf, type NumberedText, numberPairs } from "./co-occurrences.ts";
import { growDiagFinalAnd, type Link } from "./links.ts";
import { OneWayModel } from "./one-way-model.ts";

/** This matches the five iterations of fast_align, of which four learn and the last one aligns. */
export const ROUNDS = 4;

/** An aligner takes the numbers of the words. A word that training did not see is -1, and stays unaligned. */
type WordAligner = (source: Int32Array, target: Int32Array) => Link[];

/** No sentence may be empty. `onRound` is called after each round of each direction, which is 2 × `ROUNDS` times. */
export function* trainWordAligner(
  source: NumberedText,
  target: NumberedText,
  onRound?: () => void,
): Steps<WordAligner> {
  const { table, grids } = yield* numberPairs(source, target);
  const forward = new OneWayModel(table, "target", target.vocabularySize);
  const backward = new OneWayModel(table, "source", source.vocabularySize);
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
