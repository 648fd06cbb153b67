import type { Judgement } from "./judgement.ts";
import { lot, shuffled } from "./lots.ts";
import type { Item } from "./sample.ts";

/** An item as one rater meets it. */
export interface Turn {
  item: Item;
  /** The rater sees a comparison's second output as A. */
  swapped: boolean;
}

/**
 * A segment's items stay together, so that its source is read once. Term checks come after every comparison, since
 * an output that was seen with its terms would be known again in the next pair.
 */
export function turnsOf(items: readonly Item[], seed: string, rater: number): Turn[] {
  const own = items.filter(({ raters }) => raters.includes(rater));
  const bySegment = [...Map.groupBy(own, ({ segment }) => segment)];
  return shuffled(bySegment, seed, "segments", rater)
    .flatMap(([segment, together]) => shuffled(together, seed, "items", rater, segment))
    .sort((a, b) => Number(a.kind === "terms") - Number(b.kind === "terms"))
    .map((item) => ({ item, swapped: item.kind === "comparison" && lot(seed, "sides", rater, item.id) % 2 === 1 }));
}

const OTHER_SIDE = { a: "b", b: "a", equal: "equal" } as const;

/** From the sides that the rater saw to the item's own, and back. */
export function turned(judgement: Judgement, { swapped }: Turn): Judgement {
  return swapped && judgement.kind === "comparison"
    ? { ...judgement, better: OTHER_SIDE[judgement.better] }
    : judgement;
}
