import { and, eq } from "drizzle-orm";
import { externalJobs } from "../../../schema/tables/external-metrics.ts";
import { testSets, versions } from "../../../schema/tables/test-sets.ts";
import type { Provider } from "../../model/services.ts";
import { among } from "../../platform/database.ts";
import { declaredFor, declaredWhere, describeMetric } from "./declarations.ts";
import { loadMeans, valuesOf } from "./values.ts";
import { versionInUse } from "./workload.ts";

export const externalProvider: Provider = {
  async describe(db, taskIds) {
    const declared = await declaredWhere(db, among(testSets.taskId, taskIds));
    return declared.map(({ metric, set }) => ({ taskId: set.taskId, description: describeMetric(metric) }));
  },

  async measure(services, { set, edition, submissions }) {
    const { db } = services;
    const metrics = await declaredFor(db, set);
    if (!metrics.length) return [];
    const [{ referencesHash }] = await db.select().from(versions).where(eq(versions.id, edition.versionId));
    const ofMetrics = among(
      externalJobs.metricId,
      metrics.map(({ id }) => id),
    );
    const jobs = await db
      .select()
      .from(externalJobs)
      .where(
        and(ofMetrics, eq(externalJobs.referencesHash, referencesHash), among(externalJobs.submissionId, submissions)),
      );
    const done = jobs.flatMap(({ folder, ...job }) => (folder ? { ...job, folder } : []));
    const values = [...(await valuesOf(services, set, edition, done))];
    // Nothing more will come for references that were replaced.
    const awaitsRest = referencesHash === (await versionInUse(db, set.id)).referencesHash;
    return metrics.map((metric) => ({
      description: describeMetric(metric),
      signature: metric.signature,
      values: new Map(
        values.filter(([job]) => job.metricId === metric.id).map(([job, value]) => [job.submissionId, value]),
      ),
      awaitsRest,
    }));
  },

  resamples: loadMeans,
};
