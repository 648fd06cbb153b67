import { ALPHA } from "../../../core/statistics/significance.ts";
import type { Comparison } from "../../../schema/api/comparisons.ts";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { inScope, mapMetrics } from "../../../schema/summary.ts";
import { ApiError } from "../../platform/http/problems.ts";
import type { Services } from "../../platform/services.ts";
import { type Sight, shownNumber, shownPValue } from "../access/policy.ts";
import { loadExtras, withExtras } from "../boards/extras.ts";
import { resamplesOf } from "../boards/resamples.ts";
import { sideOf } from "../submissions/scored.ts";
import type { LoadedTestSet } from "../test-sets/lookup.ts";
import { type Contender, testPair } from "./differences.ts";

interface Compared extends Contender {
  editionId: string;
  pending: string[];
  descriptions: MetricDescription[];
}

async function contender(services: Services, set: LoadedTestSet, sight: Sight, id: string): Promise<Compared> {
  const { board, edition, summary, folder } = await sideOf(services, set, sight, id);
  const extras = await loadExtras(services, { set, board, edition, submissions: [id] });
  const entry = withExtras({ submission: id, folder, summary }, extras);
  return {
    editionId: edition.id,
    summary: entry.summary,
    resamples: await resamplesOf(services, entry),
    pending: entry.pending ?? [],
    descriptions: extras.map(({ description }) => description),
  };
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
  const pending = [...new Set([...a.pending, ...b.pending])];
  return { a: ids.a, b: ids.b, metrics, pending, externalMetrics: a.descriptions };
}
