import type { Candidate, Placement } from "./placement.ts";

const LONGEST_CHAIN = 8;

/** Places an occurrence by moving those in its way to other stretches of theirs. If that fails, nothing changes. */
export function makeRoom<Chosen extends Candidate>(
  placement: Placement<Chosen>,
  unplaced: number,
  workLimit: number,
): void {
  const tried = new Set<Chosen>();
  const moves: [occurrence: number, held: Chosen | undefined][] = [];

  function move(occurrence: number, candidate: Chosen | undefined): void {
    moves.push([occurrence, placement.chosen[occurrence]]);
    placement.set(occurrence, candidate);
  }

  function place(occurrence: number, chain: number[]): boolean {
    const candidates = placement.candidates[occurrence];
    const free = candidates.find((candidate) => placement.blockers(occurrence, candidate).length === 0);
    if (free) move(occurrence, free);
    if (free || chain.length === LONGEST_CHAIN) return free !== undefined;
    return candidates.some((candidate) => displace(occurrence, candidate, [...chain, occurrence]));
  }

  function displace(occurrence: number, candidate: Chosen, chain: number[]): boolean {
    if (placement.work > workLimit || tried.has(candidate)) return false;
    tried.add(candidate);
    const blockers = placement.blockers(occurrence, candidate);
    // Displacing an occurrence with the same candidates would only hand the problem on.
    const isStuck = (blocker: number): boolean =>
      chain.includes(blocker) || placement.candidates[blocker] === placement.candidates[occurrence];
    if (blockers.some(isStuck)) return false;
    const before = moves.length;
    for (const blocker of blockers) move(blocker, undefined);
    move(occurrence, candidate);
    if (blockers.every((blocker) => place(blocker, chain))) return true;
    for (const [moved, held] of moves.splice(before).reverse()) placement.set(moved, held);
    return false;
  }

  if (placement.work <= workLimit) place(unplaced, []);
}
