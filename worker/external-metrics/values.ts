/**
 * A job's values in R2, one for each segment. What follows from them depends on the holdout, which can change. So it
 * is worked out when a share is first asked for, and kept: the resamples beside the values, and the estimates in D1.
 * The same values always give the same, so two requests that race do no harm.
 */
import { eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { seedOf } from "../../core/scoring/bootstrap.ts";
import { resampleMean } from "../../core/scoring/mean.ts";
import { interval } from "../../core/statistics/significance.ts";
import { type Estimate, mapScopes, type Scoped } from "../../schema/summary.ts";
import { type ExternalJob, externalJobs } from "../../schema/tables/external-metrics.ts";
import { type Edition, type TestSetRow, versions } from "../../schema/tables/test-sets.ts";
import type { ExtraValue } from "../boards/providers.ts";
import { drive } from "../pacing.ts";
import { encodeResamples, loadResamples } from "../scoring/results.ts";
import type { Services } from "../services.ts";
import { among } from "../storage/database.ts";
import { readJson, writeFolder } from "../storage/folders.ts";
import { drawHoldout } from "../test-sets/holdout.ts";
import { loadVersion } from "../test-sets/texts.ts";

type DoneJob = ExternalJob & { folder: string };

interface Sampling {
  seed: number;
  heldOut: Set<number>;
}

/** By edition. It saves reading the whole test set for each job. */
const samplings = new LRUCache<string, Sampling>({ max: 8 });

const resamplesKey = ({ folder }: DoneJob, { holdout }: Edition): string => `${folder}/resamples-${holdout}`;

export function storeValues(services: Services, values: number[]): Promise<string> {
  return writeFolder(services, "external", { "values.json": JSON.stringify(values) });
}

async function samplingOf(services: Services, set: TestSetRow, edition: Edition): Promise<Sampling> {
  const kept = samplings.get(edition.id);
  if (kept) return kept;
  const [version] = await services.db.select().from(versions).where(eq(versions.id, edition.versionId));
  const testSet = await loadVersion(services, version);
  const sampling = {
    seed: await drive(seedOf(testSet)),
    heldOut: await drawHoldout(testSet.segments, set.holdoutSeed, edition.holdout),
  };
  samplings.set(edition.id, sampling);
  return sampling;
}

async function estimate(
  services: Services,
  set: TestSetRow,
  edition: Edition,
  job: DoneJob,
): Promise<Scoped<Estimate>> {
  const { seed, heldOut } = await samplingOf(services, set, edition);
  const values = await readJson<number[]>(services, job.folder, "values.json");
  const live = values.filter((_, index) => !heldOut.has(index));
  const means = {
    live: heldOut.size ? await drive(resampleMean(live, seed)) : undefined,
    final: await drive(resampleMean(values, seed)),
  };
  const file = await encodeResamples(mapScopes(means, ({ resamples }) => ({ mean: resamples })));
  await services.objects.put(resamplesKey(job, edition), file);
  return mapScopes(means, ({ score, resamples }) => ({ score, interval: interval(resamples) }));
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
    values.set(job, { estimates, resamples: resamplesKey(job, edition) });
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
