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

  if (leastLoss === 0) return;
  for (const occurrence of group) placement.set(occurrence, undefined);
  descend(0, 0);
  for (const [index, occurrence] of group.entries()) placement.set(occurrence, best[index]);
}
