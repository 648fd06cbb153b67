import { bestFirst, type Candidate, type Placement } from "./placement.ts";

/** Hands out the candidates from best to worst, each to the first waiting occurrence that nothing blocks. */
export function placeGreedily<Chosen extends Candidate>(placement: Placement<Chosen>, group: number[]): void {
  const queues = Map.groupBy(group, (occurrence) => placement.candidates[occurrence]);
  const offers = [...queues].flatMap(([list, waiting]) => list.map((candidate) => ({ candidate, waiting })));
  for (const { candidate, waiting } of offers.sort((a, b) => bestFirst(a.candidate, b.candidate))) {
    const taker = waiting.findIndex((occurrence) => placement.blockers(occurrence, candidate).length === 0);
    if (taker >= 0) placement.set(waiting.splice(taker, 1)[0], candidate);
  }
}
