/**
 * Gives the boards their external metrics. A job stores a value for each segment, but the score and its interval depend
 * on the holdout, which can change. So they are worked out when a board first needs them for a holdout, and then kept:
 * the resamples in R2 beside the values, and the estimates in D1.
 *
 * Two requests that race do no harm, since the same values always give the same result. Each writes a file of its own,
 * because R2 refuses a second write to one key within a second. The estimates name the file that counts.
 */
import { eq, inArray, sql } from "drizzle-orm";
import { countOf, isRatio, weightedValueOf } from "../../../core/metrics/external.ts";
import { resampledMean } from "../../../core/statistics/bootstrap.ts";
import { interval } from "../../../core/statistics/significance.ts";
import {
  type ExternalJob,
  externalJobs,
  externalMetrics,
  type KeptEstimates,
  taskMetrics,
} from "../../../schema/tables/external-metrics.ts";
import { mapScopes, type Scoped } from "../../../schema/tables/summary.ts";
import { type Edition, type TestSetRow, testSets, type Version } from "../../../schema/tables/test-sets.ts";
import { inEachScope, scopesOf } from "../../model/holdout.ts";
import { encodeResamples, loadResamples, type Resamples } from "../../model/results.ts";
import type { ExtraValue, Provider, Services } from "../../model/services.ts";
import { loadOutline } from "../../model/test-set-files.ts";
import { among } from "../../platform/database.ts";
import { randomHex } from "../../platform/ids.ts";
import { drive, Gate } from "../../platform/pacing.ts";
import { describeMetric } from "./declarations.ts";
import { type DoneJob, findDoneJobs, loadValues } from "./values.ts";

interface EditionRows {
  set: TestSetRow;
  edition: Edition;
  version: Version;
}

/** Estimates are made one at a time: each holds a test set's outline in memory, and a list asks for many boards at once. */
const estimating = new Gate({ capacity: 1 });

async function estimate(
  services: Services,
  { set, edition, version }: EditionRows,
  job: DoneJob,
): Promise<KeptEstimates> {
  const outline = await loadOutline(services, set, version);
  const all = await loadValues(services, job.folder);
  const scopes = await scopesOf(outline.segments, set.holdoutSeed, edition.holdout);
  const means = await inEachScope(scopes, async (segments) => {
    const values = segments.map((index) => all[index]);
    const count = countOf(values);
    // Use the seed of the built-in metrics, so that all metrics are resampled with the same draws.
    return {
      count,
      mean: count > 0 ? await drive(resampledMean(values.map(weightedValueOf), outline.seed)) : undefined,
    };
  });
  const resamples = mapScopes(means, ({ mean }): Resamples => (mean ? { mean: mean.resamples } : {}));
  const file = `resamples-${edition.holdout}-${randomHex(4)}`;
  await services.objects.create(`${job.folder}/${file}`, await encodeResamples(resamples));
  return {
    ...mapScopes(means, ({ mean }) => mean && { score: mean.score, interval: interval(mean.resamples) }),
    file,
    counts: isRatio(all[0]) ? mapScopes(means, ({ count }) => count) : undefined,
  };
}

/** Gives each finished job's score and interval under an edition's holdout, and stores those that were new. */
async function valuesOf(
  services: Services,
  editionRows: EditionRows,
  jobs: DoneJob[],
): Promise<Map<DoneJob, ExtraValue>> {
  const { edition } = editionRows;
  const values = new Map<DoneJob, ExtraValue>();
  const added: Record<string, ExternalJob["estimates"]> = {};
  for (const job of jobs) {
    const kept = job.estimates[edition.holdout];
    const estimates = kept ?? (await estimating.pass(1, () => estimate(services, editionRows, job)));
    if (!kept) added[job.id] = { [edition.holdout]: estimates };
    const { file = `resamples-${edition.holdout}`, counts, ...scoped } = estimates;
    values.set(job, { estimates: scoped, counts, resamples: `${job.folder}/${file}` });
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

async function loadMeans(services: Services, key: string): Promise<Partial<Scoped<Float32Array>>> {
  const [kind, folder, name] = key.split("/");
  return mapScopes(await loadResamples(services, `${kind}/${folder}`, name), ({ mean }) => mean);
}

export const externalProvider: Provider = {
  async describe(db, taskIds) {
    const fieldsOf = ({ slug, name, kind, higherIsBetter }: typeof externalMetrics | typeof taskMetrics) => ({
      slug,
      name,
      kind,
      higherIsBetter,
    });
    // A task's metric is listed even while it covers no test set, since it may be the official one already.
    const declared = await db
      .select({ taskId: testSets.taskId, ...fieldsOf(externalMetrics) })
      .from(externalMetrics)
      .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
      .where(inArray(testSets.taskId, taskIds))
      .union(
        db
          .select({ taskId: taskMetrics.taskId, ...fieldsOf(taskMetrics) })
          .from(taskMetrics)
          .where(inArray(taskMetrics.taskId, taskIds)),
      )
      .orderBy(sql`2`);
    return declared.map(({ taskId, ...metric }) => ({ taskId, description: describeMetric(metric) }));
  },

  async measure(services, subject) {
    const found = await findDoneJobs(services.db, subject);
    if (found.length === 0) return [];
    const done = found.flatMap(({ jobs }) => jobs);
    const values = [...(await valuesOf(services, { ...subject, version: found[0].version }, done))];
    return found.map(({ metric, isInUse }) => ({
      description: describeMetric(metric),
      signature: metric.signature,
      values: new Map(
        values.filter(([job]) => job.metricId === metric.id).map(([job, value]) => [job.submissionId, value]),
      ),
      awaitsRest: isInUse,
    }));
  },

  resamples: loadMeans,
};
