import { type Candidate, type Placement, worth } from "./placement.ts";

/** Branch and bound over a small group. What the group holds is replaced only by something strictly better. */
export function searchExhaustively<Chosen extends Candidate>(
  placement: Placement<Chosen>,
  group: number[],
  workLimit: number,
): void {
  const { candidates, chosen } = placement;
  const ideals = group.map((occurrence) => worth(candidates[occurrence][0]));
  let best = group.map((occurrence) => chosen[occurrence]);
  let leastLoss = best.reduce((loss, candidate, index) => loss + ideals[index] - worth(candidate), 0);

  function descend(depth: number, loss: number): void {
    if (depth === group.length) {
      best = group.map((occurrence) => chosen[occurrence]);
      leastLoss = loss;
      return;
    }
    const occurrence = group[depth];
    for (const candidate of [...candidates[occurrence], undefined]) {
      const lossWithIt = loss + ideals[depth] - worth(candidate);
      if (lossWithIt >= leastLoss || placement.work > workLimit) break;
      if (candidate && placement.blockers(occurrence, candidate).length > 0) continue;
      placement.set(occurrence, candidate);
      descend(depth + 1, lossWithIt);
    }
    placement.set(occurrence, undefined);
  }

  if (leastLoss === 0 || leastLoss <= unavoidableLoss(placement, group)) return;
  for (const occurrence of group) placement.set(occurrence, undefined);
  descend(0, 0);
  for (const [index, occurrence] of group.entries()) placement.set(occurrence, best[index]);
}

/**
 * Occurrences with the same candidates need one each, so they cannot all have the best. Without this bound, a term
 * that is due more often than it stands would have its matches tried in every order.
 */
function unavoidableLoss<Chosen extends Candidate>(
  { candidates, mayOverlap }: Placement<Chosen>,
  group: number[],
): number {
  let loss = 0;
  for (const [list, twins] of Map.groupBy(group, (occurrence) => candidates[occurrence])) {
    if (twins.some((a) => twins.some((b) => a !== b && mayOverlap(a, b)))) continue;
    for (let rank = 1; rank < twins.length; rank++) loss += worth(list[0]) - worth(list[rank]);
  }
  return loss;
}
