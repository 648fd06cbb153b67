/**
 * Gives each occurrence of a segment a stretch of its own in a text, so that a term that is due twice must stand there
 * twice. `assign` is the entry, and the rest of the file is its search.
 */
import type { Hit } from "./form-index.ts";
import { overlap, type Stretch } from "./stretch.ts";

const LARGEST_EXHAUSTIVE_GROUP = 8;
const WORK_PER_OCCURRENCE = 5000;
const MOST_WORK = 3_000_000;

/**
 * Places as many occurrences as possible, and then prefers the better tier, the longer form and the earlier place.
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
    if (group.length === 1) {
      placement.set(group[0], candidates[group[0]][0]);
      continue;
    }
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

/** A hit that an occurrence could take. A longer form is worth more. */
export type Candidate = Hit<{ length: number }>;

/** Whether two occurrences, given by index, may take overlapping stretches. */
export type MayOverlap = (a: number, b: number) => boolean;

/** Tracks which occurrence holds which stretch while a search goes on. */
export class Placement<Chosen extends Candidate> {
  readonly chosen: (Chosen | undefined)[];
  /** Each occurrence's candidates, best first. Occurrences with the same forms share one list. */
  readonly candidates: readonly (readonly Chosen[])[];
  /** How many comparisons have been made. The searches stop when this passes their limit. */
  work = 0;
  readonly mayOverlap: MayOverlap;
  readonly #holdersByToken = new Map<number, number[]>();

  constructor(candidates: readonly (readonly Chosen[])[], mayOverlap: MayOverlap) {
    this.candidates = candidates;
    this.chosen = candidates.map(() => undefined);
    this.mayOverlap = mayOverlap;
  }

  /** Gives an occurrence a stretch, or none, in place of what it held. */
  set(occurrence: number, candidate: Chosen | undefined): void {
    const held = this.chosen[occurrence];
    this.chosen[occurrence] = candidate;
    for (let token = Math.floor(held?.from ?? 0); token < (held?.to ?? 0); token++) {
      const holders = this.#holdersOf(token);
      // The searches mostly take back their last move.
      if (holders.at(-1) === occurrence) holders.pop();
      else holders.splice(holders.indexOf(occurrence), 1);
    }
    for (let token = Math.floor(candidate?.from ?? 0); token < (candidate?.to ?? 0); token++) {
      this.#holdersOf(token).push(occurrence);
    }
  }

  /** The occurrences whose stretches overlap a candidate. */
  overlapping(candidate: Chosen): number[] {
    const found: number[] = [];
    for (let token = Math.floor(candidate.from); token < candidate.to; token++) {
      const holders = this.#holdersOf(token);
      this.work += 1 + holders.length;
      for (const holder of holders) {
        const held = this.chosen[holder];
        if (held && overlap(held, candidate) && !found.includes(holder)) found.push(holder);
      }
    }
    return found;
  }

  /** The other occurrences that keep this one from taking a candidate. */
  blockers(occurrence: number, candidate: Chosen): number[] {
    return this.overlapping(candidate).filter((other) => other !== occurrence && !this.mayOverlap(occurrence, other));
  }

  #holdersOf(token: number): number[] {
    let holders = this.#holdersByToken.get(token);
    if (!holders) {
      holders = [];
      this.#holdersByToken.set(token, holders);
    }
    return holders;
  }
}

const TIER_WORTH = { exact: 2 ** 32, inflected: 2 ** 24, compound: 0 };

/** The values are spaced so that, summed over a few occurrences, one more match beats any tier and a better tier beats any length. */
export function worth(candidate: Candidate | undefined): number {
  return candidate ? 2 ** 40 + TIER_WORTH[candidate.tier] + Math.min(candidate.form.length, 2 ** 16) : 0;
}

export function bestFirst(a: Candidate, b: Candidate): number {
  return worth(b) - worth(a) || a.from - b.from;
}

/** Splits occurrences into groups that compete for no stretch of each other's, and so can be settled apart. */
function groupRivals(candidates: readonly (readonly Stretch[])[]): number[][] {
  const lists = [...new Set(candidates)];
  const leaders = lists.map((_, index) => index);
  const leaderOf = (list: number): number => {
    let leader = list;
    while (leaders[leader] !== leader) leader = leaders[leader];
    leaders[list] = leader;
    return leader;
  };

  const stretches: (Stretch & { list: number })[] = [];
  for (const [list, own] of lists.entries()) for (const { from, to } of own) stretches.push({ from, to, list });
  let furthest = { to: 0, list: 0 };
  for (const stretch of stretches.sort((a, b) => a.from - b.from)) {
    if (stretch.from < furthest.to) leaders[leaderOf(stretch.list)] = leaderOf(furthest.list);
    if (stretch.to > furthest.to) furthest = stretch;
  }

  const groupOf = new Map(lists.map((list, index) => [list, leaderOf(index)]));
  const placeable = [...candidates.keys()].filter((occurrence) => candidates[occurrence].length > 0);
  return [...Map.groupBy(placeable, (occurrence) => groupOf.get(candidates[occurrence])).values()];
}

/** Hands out the candidates from best to worst, each to the first waiting occurrence that nothing blocks. */
function placeGreedily<Chosen extends Candidate>(placement: Placement<Chosen>, group: number[]): void {
  const queues = Map.groupBy(group, (occurrence) => placement.candidates[occurrence]);
  const offers = [...queues].flatMap(([list, waiting]) => list.map((candidate) => ({ candidate, waiting })));
  for (const { candidate, waiting } of offers.sort((a, b) => bestFirst(a.candidate, b.candidate))) {
    if (waiting.length === 0) continue;
    const holders = placement.overlapping(candidate);
    const taker = waiting.findIndex((occurrence) =>
      holders.every((holder) => placement.mayOverlap(occurrence, holder)),
    );
    if (taker >= 0) placement.set(waiting.splice(taker, 1)[0], candidate);
  }
}

const LONGEST_CHAIN = 8;

/** Places an occurrence by moving those in its way to other stretches of theirs. If that fails, nothing changes. */
function makeRoom<Chosen extends Candidate>(placement: Placement<Chosen>, unplaced: number, workLimit: number): void {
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

/** Searches a small group by branch and bound. What the group holds is replaced only by something strictly better. */
function searchExhaustively<Chosen extends Candidate>(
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
