import { ALPHA } from "../../core/statistics/significance.ts";
import type { Comparison } from "../../schema/api/boards.ts";
import { inScope, mapMetrics } from "../../schema/summary.ts";
import { type Sight, shownNumber, shownPValue } from "../access/policy.ts";
import { ApiError } from "../http/problems.ts";
import type { Services } from "../services.ts";
import { sideOf } from "../submissions/scored.ts";
import type { LoadedTestSet } from "../test-sets/lookup.ts";
import { type Contender, testPair } from "./differences.ts";
import { resamplesOf } from "./resamples.ts";

async function contender(
  services: Services,
  set: LoadedTestSet,
  sight: Sight,
  id: string,
): Promise<Contender & { editionId: string }> {
  const { edition, summary, folder } = await sideOf(services, set, sight, id);
  return { editionId: edition.id, summary, resamples: await resamplesOf(services, { results: [folder] }) };
}

/** Tests two submissions against each other, from their stored resamples. */
export async function compare(
  services: Services,
  set: LoadedTestSet,
  sight: Sight,
  ids: { a: string; b: string },
): Promise<Comparison> {
  if (sight.blind) throw new ApiError(403, "blind", "Scores stay hidden until the close.");
  const [a, b] = await Promise.all([ids.a, ids.b].map((id) => contender(services, set, sight, id)));
  if (a.editionId !== b.editionId) {
    throw new ApiError(409, "rescoring", "One of these two boards is still being re-scored. Try again shortly.");
  }
  const metrics = mapMetrics(testPair(a, b, sight.scope), (p, id) => {
    const [first, second] = [a, b].map(({ summary }) => shownNumber(sight, inScope(summary, sight.scope).scores[id]));
    return {
      a: first,
      b: second,
      difference: shownNumber(sight, first - second),
      p: shownPValue(sight, p),
      significant: p < ALPHA,
    };
  });
  return { a: ids.a, b: ids.b, metrics };
}
