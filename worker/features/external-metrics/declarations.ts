/** The external metrics that organisers have declared, and the rules for declaring another. */
import { and, eq, inArray, type SQL } from "drizzle-orm";
import { isBuiltInName } from "../../../core/metrics/registry.ts";
import type { MetricDescription, NewExternalMetric } from "../../../schema/api/external-metrics.ts";
import { type ExternalMetric, externalJobs, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { loadReport } from "../../model/test-set-files.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";
import { versionInUse } from "./jobs.ts";

/** Each metric adds to the work of building every board of its test set. */
const METRICS_PER_SET = 10;
const DEFINITION = ["name", "kind", "higherIsBetter", "signature"] as const;

export function describeMetric({ slug, name, kind, higherIsBetter }: ExternalMetric): MetricDescription {
  const summary = "The mean over the segments of a score that the organiser computes outside Termboard.";
  return { id: slug, name, kind, higherIsBetter, summary };
}

export function declaredFor(db: Database, set: TestSetRow): Promise<ExternalMetric[]> {
  return db.select().from(externalMetrics).where(eq(externalMetrics.testSetId, set.id)).orderBy(externalMetrics.slug);
}

export async function requireDeclared(db: Database, set: TestSetRow, id: string): Promise<ExternalMetric> {
  const metric = (await declaredFor(db, set)).find(({ slug }) => slug === id);
  if (!metric) throw notFound(`external metric "${id}" for this test set`);
  return metric;
}

export function declaredWhere(db: Database, sets?: SQL): Promise<{ metric: ExternalMetric; set: TestSetRow }[]> {
  return db
    .select({ metric: externalMetrics, set: testSets })
    .from(externalMetrics)
    .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
    .where(sets)
    .orderBy(externalMetrics.slug);
}

/** The overall ranking averages whatever has one id, so an id must mean one metric throughout a task. */
export async function requireDeclarable(db: Database, set: TestSetRow, wanted: NewExternalMetric): Promise<void> {
  const namesakes = and(eq(testSets.taskId, set.taskId), eq(externalMetrics.slug, wanted.id));
  const others = await declaredWhere(db, namesakes);
  if (others.length === 0 && isBuiltInName(wanted.name)) {
    const cure = `Say how yours differs, as in "${wanted.name} (sentence level)".`;
    throw new ApiError(400, "invalid_request", `name: A built-in metric has this name. ${cure}`);
  }
  for (const other of others) {
    if (other.set.id === set.id) {
      const cure = "Replace its token to score it again, or choose another id.";
      throw new ApiError(409, "metric_taken", `This test set has a metric "${wanted.id}" already. ${cure}`);
    }
    const field = DEFINITION.find((name) => other.metric[name] !== wanted[name]);
    if (field) {
      const { higherIsBetter } = other.metric;
      const difference =
        field === "higherIsBetter"
          ? `is better when it is ${higherIsBetter ? "higher" : "lower"}`
          : `has the ${field} "${other.metric[field]}"`;
      const cause = `On "${other.set.slug}", "${wanted.id}" ${difference}.`;
      throw new ApiError(409, "metric_differs", `${cause} Declare the same here, or choose another id.`);
    }
  }
  if ((await declaredFor(db, set)).length >= METRICS_PER_SET) {
    const cause = `A test set takes at most ${METRICS_PER_SET} external metrics.`;
    throw new ApiError(409, "too_many_metrics", `${cause} Delete one first.`);
  }
}

/** No version can take a test set's references away, so a metric's need of them is checked once, and is not stored. */
export async function requireReferences(services: Services, set: TestSetRow): Promise<void> {
  const { references } = await loadReport(services, await versionInUse(services.db, set.id));
  if (references > 0) return;
  const cure =
    "If the metric needs none, say so in its declaration (--reference-free). Otherwise add references first.";
  throw new ApiError(422, "missing_reference", `"${set.slug}" has no references. ${cure}`);
}

/** Deletes metrics together with their jobs and values. */
export function deleteMetrics(db: Database, which: SQL): Statement[] {
  const ofThese = inArray(
    externalJobs.metricId,
    db.select({ id: externalMetrics.id }).from(externalMetrics).where(which),
  );
  return [
    loosenFolders(db, externalJobs, ofThese),
    db.delete(externalJobs).where(ofThese),
    db.delete(externalMetrics).where(which),
  ];
}
