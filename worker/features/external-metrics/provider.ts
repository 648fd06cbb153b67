/**
 * Gives the boards their external metrics. A job stores a value for each segment, but the score and its interval depend
 * on the holdout, which can change. So they are worked out when a board first needs them for a holdout, and then kept:
 * the resamples in R2 beside the values, and the estimates in D1.
 *
 * Two requests that race do no harm, since the same values always give the same result. Each writes a file of its own,
 * because R2 refuses a second write to one key within a second. The estimates name the file that counts.
 */
import { and, eq, sql } from "drizzle-orm";
import { resampledMean } from "../../../core/statistics/bootstrap.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { type ExternalJob, externalJobs, type KeptEstimates } from "../../../schema/tables/external-metrics.ts";
import { mapScopes, type Scoped } from "../../../schema/tables/summary.ts";
import { type Edition, type TestSetRow, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { inEachScope, scopesOf } from "../../model/holdout.ts";
import { encodeResamples, loadResamples } from "../../model/results.ts";
import type { ExtraValue, Provider, Services } from "../../model/services.ts";
import { loadOutline } from "../../model/test-set-files.ts";
import { among } from "../../platform/database.ts";
import { randomHex } from "../../platform/ids.ts";
import { drive } from "../../platform/pacing.ts";
import { declaredFor, declaredWhere, describeMetric } from "./declarations.ts";
import { loadValues, versionInUse } from "./jobs.ts";

type DoneJob = ExternalJob & { folder: string };

async function estimate(services: Services, set: TestSetRow, edition: Edition, job: DoneJob): Promise<KeptEstimates> {
  const [version] = await services.db.select().from(versions).where(eq(versions.id, edition.versionId));
  const outline = await loadOutline(services, set, version);
  const values = await loadValues(services, job.folder);
  const scopes = await scopesOf(outline.segments, set.holdoutSeed, edition.holdout);
  const means = await inEachScope(scopes, (segments) => {
    const shares = segments.map((index) => ({ total: values[index], weight: 1 }));
    // Use the seed of the built-in metrics, so that all metrics are resampled with the same draws.
    return drive(resampledMean(shares, outline.seed));
  });
  const file = await encodeResamples(mapScopes(means, ({ resamples }) => ({ mean: resamples })));
  const name = `resamples-${edition.holdout}-${randomHex(4)}`;
  await services.objects.create(`${job.folder}/${name}`, file);
  return { ...mapScopes(means, ({ score, resamples }) => ({ score, interval: interval(resamples) })), file: name };
}

/** Gives each finished job's score and interval under an edition's holdout, and stores those that were new. */
async function valuesOf(
  services: Services,
  set: TestSetRow,
  edition: Edition,
  jobs: DoneJob[],
): Promise<Map<DoneJob, ExtraValue>> {
  const values = new Map<DoneJob, ExtraValue>();
  const added: Record<string, ExternalJob["estimates"]> = {};
  for (const job of jobs) {
    const kept = job.estimates[edition.holdout];
    const estimates = kept ?? (await estimate(services, set, edition, job));
    if (!kept) added[job.id] = { [edition.holdout]: estimates };
    const { file = `resamples-${edition.holdout}`, ...scoped } = estimates;
    values.set(job, { estimates: scoped, resamples: `${job.folder}/${file}` });
  }
  const ids = Object.keys(added).map(Number);
  if (ids.length) {
    const own = sql`json_extract(${JSON.stringify(added)}, '$.' || ${externalJobs.id})`;
    await services.db
      .update(externalJobs)
      .set({ estimates: sql`json_patch(${externalJobs.estimates}, ${own})` })
      .where(among(externalJobs.id, ids));
  }
  return values;
}

async function loadMeans(services: Services, key: string): Promise<Scoped<Float32Array>> {
  const [kind, folder, name] = key.split("/");
  return mapScopes(await loadResamples(services, `${kind}/${folder}`, name), ({ mean }) => mean);
}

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
    // No more scores will come for references that have been replaced.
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
