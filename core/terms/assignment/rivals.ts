import type { Stretch } from "../stretch.ts";

/** Splits occurrences into groups that compete for no stretch of each other's, and so can be settled apart. */
export function groupRivals(candidates: readonly (readonly Stretch[])[]): number[][] {
  const lists = [...new Set(candidates)];
  const leaders = lists.map((_, index) => index);
  const leaderOf = (list: number): number => {
    let leader = list;
    while (leaders[leader] !== leader) leader = leaders[leader];
    leaders[list] = leader;
    return leader;
  };

  const stretches = lists.flatMap((list, index) => list.map(({ from, to }) => ({ from, to, list: index })));
  let furthest = { to: 0, list: 0 };
  for (const stretch of stretches.sort((a, b) => a.from - b.from)) {
    if (stretch.from < furthest.to) leaders[leaderOf(stretch.list)] = leaderOf(furthest.list);
    if (stretch.to > furthest.to) furthest = stretch;
  }

  const groupOf = new Map(lists.map((list, index) => [list, leaderOf(index)]));
  const placeable = [...candidates.keys()].filter((occurrence) => candidates[occurrence].length > 0);
  return [...Map.groupBy(placeable, (occurrence) => groupOf.get(candidates[occurrence])).values()];
}
