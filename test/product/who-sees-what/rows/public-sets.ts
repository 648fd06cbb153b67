import { onceClosed, ownerUntilClosed, SET, unlessBlind } from "../callers.ts";
import { PUBLIC_SETS } from "../world.ts";

const ownerUnlessBlind = (role, state) => ownerUntilClosed(role, state) && unlessBlind(role, state);

// Outputs on a public test set, and whatever quotes them, wait for the task's close.
export default PUBLIC_SETS.flatMap((slug) => {
  const there = (world) => ({ params: world.on(slug) });
  return [
    ["GET /submissions/{id}/file", ownerUntilClosed, there],
    ["GET /submissions/{id}/segments", ownerUnlessBlind, there],
    [`GET ${SET}/terms`, onceClosed, there],
  ];
});
