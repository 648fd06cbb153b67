import { and, eq } from "drizzle-orm";
import type { MetricScores } from "../../../../core/human-evaluation/correlations.ts";
import { average } from "../../../../core/statistics/correlation.ts";
import { externalJobs } from "../../../../schema/tables/external-metrics.ts";
import type { TestSetRow, Version } from "../../../../schema/tables/test-sets.ts";
import type { Services } from "../../../model/services.ts";
import { among } from "../../../platform/database.ts";
import { readJson } from "../../../platform/folders.ts";
import { declaredFor } from "../../external-metrics/declarations.ts";

/** Each external metric's mean over some segments, for each submission that it has scored. */
export async function externalScores(
  services: Services,
  { set, version }: { set: TestSetRow; version: Version },
  submissions: string[],
  segments: number[],
): Promise<MetricScores[]> {
  const { metricId, referencesHash, submissionId } = externalJobs;
  const metrics: MetricScores[] = [];
  for (const { id, slug, name, kind, higherIsBetter, signature } of await declaredFor(services.db, set)) {
    const jobs = await services.db
      .select()
      .from(externalJobs)
      .where(and(eq(metricId, id), eq(referencesHash, version.referencesHash), among(submissionId, submissions)));
    const means = submissions.map(async (submission) => {
      const folder = jobs.find((job) => job.submissionId === submission)?.folder;
      if (!folder || segments.length === 0) return undefined;
      const values = await readJson<number[]>(services, folder, "values.json");
      return average(segments.map((segment) => values[segment]));
    });
    metrics.push({ id: slug, name, kind, higherIsBetter, canRank: true, signature, scores: await Promise.all(means) });
  }
  return metrics;
}
