/**
 * A job's values in R2, one for each segment. What follows from them depends on the holdout, which can change. So it
 * is worked out when a share is first asked for, and kept: the resamples beside the values, and the estimates in D1.
 * The same values always give the same, so two requests that race do no harm. Each writes a file of its own, since R2
 * refuses a second write to one key within a second, and the estimates name the file that counts.
 */
import { eq, sql } from "drizzle-orm";
import { resampledMean } from "../../../core/statistics/bootstrap.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { type ExternalJob, externalJobs, type KeptEstimates } from "../../../schema/tables/external-metrics.ts";
import { mapScopes, type Scoped } from "../../../schema/tables/summary.ts";
import { type Edition, type TestSetRow, versions } from "../../../schema/tables/test-sets.ts";
import { inEachScope, scopesOf } from "../../model/holdout.ts";
import { encodeResamples, loadResamples } from "../../model/results.ts";
import type { ExtraValue, Services } from "../../model/services.ts";
import { loadOutline } from "../../model/test-set-files.ts";
import { among } from "../../platform/database.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";
import { randomHex } from "../../platform/ids.ts";
import { drive } from "../../platform/pacing.ts";

type DoneJob = ExternalJob & { folder: string };

export function storeValues(services: Services, values: number[]): Promise<string> {
  return writeFolder(services, "external", { "values.json": JSON.stringify(values) });
}

async function estimate(services: Services, set: TestSetRow, edition: Edition, job: DoneJob): Promise<KeptEstimates> {
  const [version] = await services.db.select().from(versions).where(eq(versions.id, edition.versionId));
  const outline = await loadOutline(services, set, version);
  const values = await readJson<number[]>(services, job.folder, "values.json");
  const scopes = await scopesOf(outline.segments, set.holdoutSeed, edition.holdout);
  const means = await inEachScope(scopes, (segments) => {
    const shares = segments.map((index) => ({ total: values[index], weight: 1 }));
    // The outline's seed gives the draws of every other metric.
    return drive(resampledMean(shares, outline.seed));
  });
  const file = await encodeResamples(mapScopes(means, ({ resamples }) => ({ mean: resamples })));
  const name = `resamples-${edition.holdout}-${randomHex(4)}`;
  await services.objects.create(`${job.folder}/${name}`, file);
  return { ...mapScopes(means, ({ score, resamples }) => ({ score, interval: interval(resamples) })), file: name };
}

/** What jobs that are done come to in an edition. */
export async function valuesOf(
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

export async function loadMeans(services: Services, key: string): Promise<Scoped<Float32Array>> {
  const [kind, folder, name] = key.split("/");
  return mapScopes(await loadResamples(services, `${kind}/${folder}`, name), ({ mean }) => mean);
}
