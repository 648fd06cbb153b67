import { bestFirst, type Candidate, type Placement } from "./placement.ts";

/** Hands out the candidates from best to worst, each to the first waiting occurrence that nothing blocks. */
export function placeGreedily<Chosen extends Candidate>(placement: Placement<Chosen>, group: number[]): void {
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
