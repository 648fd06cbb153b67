/** The values that external scorers have given each segment, and which of them hold for a version of a test set. */
import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { SegmentValue } from "../../../core/metrics/external.ts";
import {
  type ExternalJob,
  type ExternalMetric,
  externalJobs,
  externalMetrics,
} from "../../../schema/tables/external-metrics.ts";
import { type Edition, editions, type TestSetRow, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { among, type Database } from "../../platform/database.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";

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

/** This is `hashFor` of the version in use, for a query that has `externalMetrics` among its tables. */
export const HASH_IN_USE = sql<string>`(
  select iif(${externalMetrics.readsTerms}, ${versions.hash}, ${versions.referencesHash})
  from ${editions} join ${versions} on ${versions.id} = ${editions.versionId}
  where ${editions.testSetId} = ${externalMetrics.testSetId} order by ${editions.number} desc limit 1)`;

export type DoneJob = ExternalJob & { folder: string };

/** Some submissions to one test set, in one edition. */
interface Scored {
  set: TestSetRow;
  edition: Edition;
  submissions: string[];
}

interface MetricJobs {
  metric: ExternalMetric;
  /** This is the edition's version. */
  version: Version;
  /** Scorers still work on this version's hash. Once it is replaced, the missing values will never come. */
  isInUse: boolean;
  jobs: DoneJob[];
}

/** Gives each of a test set's metrics, with its finished jobs that hold for the edition. */
export async function findDoneJobs(db: Database, { set, edition, submissions }: Scored): Promise<MetricJobs[]> {
  const ofSet = eq(externalMetrics.testSetId, set.id);
  const ofEdition = eq(versions.id, edition.versionId);
  const mayHold = sql`${externalJobs.referencesHash} in (${versions.hash}, ${versions.referencesHash})`;
  const [metrics, jobs] = await Promise.all([
    db
      .select({ metric: externalMetrics, version: versions, hashInUse: HASH_IN_USE })
      .from(externalMetrics)
      .innerJoin(versions, ofEdition)
      .where(ofSet)
      .orderBy(externalMetrics.slug),
    db
      .select(getTableColumns(externalJobs))
      .from(externalMetrics)
      .innerJoin(versions, ofEdition)
      .innerJoin(externalJobs, and(eq(externalJobs.metricId, externalMetrics.id), mayHold))
      .where(and(ofSet, among(externalJobs.submissionId, submissions))),
  ]);
  const done = jobs.flatMap(({ folder, ...job }) => (folder ? { ...job, folder } : []));
  return metrics.map(({ metric, version, hashInUse }) => {
    const hash = hashFor(metric, version);
    const own = done.filter(({ metricId, referencesHash }) => metricId === metric.id && referencesHash === hash);
    return { metric, version, isInUse: hash === hashInUse, jobs: own };
  });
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
  const loaded: MetricValues[] = [];
  for (const { metric, jobs } of await findDoneJobs(services.db, scored)) {
    const values = scored.submissions.map(async (submission) => {
      const job = jobs.find(({ submissionId }) => submissionId === submission);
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
