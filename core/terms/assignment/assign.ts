import { searchExhaustively } from "./exhaustive.ts";
import { placeGreedily } from "./greedy.ts";
import { makeRoom } from "./make-room.ts";
import { type Candidate, type MayOverlap, Placement } from "./placement.ts";
import { groupRivals } from "./rivals.ts";

const LARGEST_EXHAUSTIVE_GROUP = 8;
const WORK_PER_OCCURRENCE = 5000;
const MOST_WORK = 3_000_000;

/**
 * Gives each occurrence a stretch of its own: as many as possible, then by tier, length and position.
 * The problem is NP-hard, so a greedy answer is improved for as long as a budget lasts: first by moving
 * rivals aside, which scales to whole documents, then by trying everything, which settles a sentence.
 */
export function assign<Chosen extends Candidate>(
  candidates: readonly (readonly Chosen[])[],
  mayOverlap: MayOverlap,
): (Chosen | undefined)[] {
  if (candidates.length === 1) return [candidates[0][0]];
  const placement = new Placement(candidates, mayOverlap);
  for (const group of groupRivals(candidates)) {
    placeGreedily(placement, group);
    const workLimit = placement.work + Math.min(WORK_PER_OCCURRENCE * group.length, MOST_WORK);
    for (const occurrence of group) if (!placement.chosen[occurrence]) makeRoom(placement, occurrence, workLimit);
    if (group.length <= LARGEST_EXHAUSTIVE_GROUP) searchExhaustively(placement, group, workLimit);
    restoreOrder(placement, group);
  }
  return placement.chosen;
}

/** Lets occurrences with the same forms take their stretches from left to right, unless that breaks a rule. */
function restoreOrder<Chosen extends Candidate>(placement: Placement<Chosen>, group: number[]): void {
  for (const twins of Map.groupBy(group, (occurrence) => placement.candidates[occurrence]).values()) {
    const held = twins.map((twin) => placement.chosen[twin]);
    const ordered = held.filter((candidate) => candidate !== undefined).sort((a, b) => a.from - b.from);
    for (const [index, twin] of twins.entries()) placement.set(twin, ordered.at(index));
    if (ordered.every((candidate, index) => placement.blockers(twins[index], candidate).length === 0)) continue;
    for (const [index, twin] of twins.entries()) placement.set(twin, held[index]);
  }
}
