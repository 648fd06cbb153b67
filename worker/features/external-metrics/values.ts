/** The values that external scorers have given each segment, and which of them hold for a version of a test set. */
import { and, eq, or } from "drizzle-orm";
import type { SegmentValue } from "../../../core/metrics/external.ts";
import { type ExternalJob, type ExternalMetric, externalJobs } from "../../../schema/tables/external-metrics.ts";
import { type Edition, type TestSetRow, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { among, type Database } from "../../platform/database.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";
import { declaredFor } from "./declarations.ts";

/** A finished job's folder holds this file, with the value of each segment. */
const VALUES_FILE = "values.json";

export function storeValues(services: Services, values: SegmentValue[]): Promise<string> {
  return writeFolder(services, "external", { [VALUES_FILE]: JSON.stringify(values) });
}

export function loadValues(services: Services, folder: string): Promise<SegmentValue[]> {
  return readJson<SegmentValue[]>(services, folder, VALUES_FILE);
}

/** A value holds for every version that has the same hash. */
export function hashFor({ readsTerms }: ExternalMetric, version: Version): string {
  return readsTerms ? version.hash : version.referencesHash;
}

export type DoneJob = ExternalJob & { folder: string };

/** Some submissions to one test set, in one edition. */
interface Scored {
  set: TestSetRow;
  edition: Edition;
  submissions: string[];
}

/** Gives a test set's metrics, and their finished jobs that hold for the edition. It gives nothing if it has no metric. */
export async function findDoneJobs(
  db: Database,
  { set, edition, submissions }: Scored,
): Promise<{ metrics: ExternalMetric[]; version: Version; jobs: DoneJob[] } | undefined> {
  const metrics = await declaredFor(db, set);
  if (metrics.length === 0) return undefined;
  const [version] = await db.select().from(versions).where(eq(versions.id, edition.versionId));
  const holds = metrics.map((metric) =>
    and(eq(externalJobs.metricId, metric.id), eq(externalJobs.referencesHash, hashFor(metric, version))),
  );
  const jobs = await db
    .select()
    .from(externalJobs)
    .where(and(or(...holds), among(externalJobs.submissionId, submissions)));
  return { metrics, version, jobs: jobs.flatMap(({ folder, ...job }) => (folder ? { ...job, folder } : [])) };
}

export interface MetricValues {
  metric: ExternalMetric;
  /** Each submission has a value for every segment, or nothing while it is pending. */
  values: (SegmentValue[] | undefined)[];
}

/**
 * Loads each metric's values of some submissions. These are results by segment, so the caller must have asked the
 * policy. `pick` keeps a part of each submission's, so that not all are in memory at once.
 */
export async function loadMetricValues(
  services: Services,
  scored: Scored,
  pick = (values: SegmentValue[]): SegmentValue[] => values,
): Promise<MetricValues[]> {
  const { metrics = [], jobs = [] } = (await findDoneJobs(services.db, scored)) ?? {};
  const loaded: MetricValues[] = [];
  for (const metric of metrics) {
    const values = scored.submissions.map(async (submission) => {
      const job = jobs.find(({ metricId, submissionId }) => metricId === metric.id && submissionId === submission);
      return job && pick(await loadValues(services, job.folder));
    });
    loaded.push({ metric, values: await Promise.all(values) });
  }
  return loaded;
}

/** Gives the values of the submission at one place in the list, by the id of each metric that has scored it. */
export function valuesAt(loaded: MetricValues[], place: number): Map<string, SegmentValue[]> {
  return new Map(loaded.flatMap(({ metric, values }) => (values[place] ? [[metric.slug, values[place]]] : [])));
}

export function signaturesOf(loaded: MetricValues[]): Record<string, string> {
  return Object.fromEntries(loaded.map(({ metric }) => [metric.slug, metric.signature]));
}
