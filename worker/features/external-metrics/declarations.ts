/**
 * The external metrics that organisers have declared, and the rules for declaring another.
 *
 * A declaration is for one test set, or for a task or one of its tracks. One for a task holds the token, and is copied to
 * each test set that it covers, so that jobs and boards only ever deal with the metrics of one test set.
 */
import { and, eq, inArray, isNotNull, isNull, notExists, or, type SQL, sql } from "drizzle-orm";
import { findMetric, isBuiltInName, METRICS } from "../../../core/metrics/registry.ts";
import { nameOfReach } from "../../../core/reports/external-metrics.ts";
import type { MetricDescription, NewExternalMetric } from "../../../schema/api/external-metrics.ts";
import {
  type ExternalMetric,
  externalJobs,
  externalMetrics,
  type TaskMetric,
  taskMetrics,
} from "../../../schema/tables/external-metrics.ts";
import type { Task } from "../../../schema/tables/tasks.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import type { Services } from "../../model/services.ts";
import { officialMetric } from "../../model/tasks.ts";
import { hasReferences, testSetsOf } from "../../model/test-sets.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { loosenFolders } from "../../platform/folders.ts";

/** Each metric adds to the work of building every board of its test set. */
const METRICS_PER_SET = 10;
const DEFINITION = ["name", "kind", "higherIsBetter", "signature"] as const;

export function describeMetric({
  slug,
  name,
  kind,
  higherIsBetter,
}: Pick<ExternalMetric, "slug" | "name" | "kind" | "higherIsBetter">): MetricDescription {
  const summary = "The mean over the segments of a score that the organiser computes outside Termboard.";
  return { id: slug, name, kind, higherIsBetter, summary };
}

export function declaredFor(db: Database, set: TestSetRow): Promise<ExternalMetric[]> {
  return db.select().from(externalMetrics).where(eq(externalMetrics.testSetId, set.id)).orderBy(externalMetrics.slug);
}

/** A metric is declared for a test set, or else for a track, or else for the whole task. */
export interface Reach {
  set?: TestSetRow;
  track: string | null;
}

export interface Declaration extends Reach {
  metric: ExternalMetric | TaskMetric;
}

/** Gives a task's declarations, without their copies. They are sorted by id, and then the task's come before a test set's. */
export async function declarationsOf(db: Database, task: Task): Promise<Declaration[]> {
  const [ofTask, ofSets] = await Promise.all([
    db.select().from(taskMetrics).where(eq(taskMetrics.taskId, task.id)),
    db
      .select({ metric: externalMetrics, set: testSets })
      .from(externalMetrics)
      .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
      .where(and(eq(testSets.taskId, task.id), isNull(externalMetrics.taskMetricId)))
      .orderBy(testSets.slug),
  ]);
  const all: Declaration[] = [
    ...ofTask.map((metric) => ({ metric, track: metric.track })),
    ...ofSets.map((own) => ({ ...own, track: null })),
  ];
  return all.sort((a, b) => a.metric.slug.localeCompare(b.metric.slug, "en"));
}

/** Selects the test sets' metrics that a declaration stands for: itself, or its copies. */
export function isUnder({ id }: { id: string }): SQL | undefined {
  return or(eq(externalMetrics.id, id), eq(externalMetrics.taskMetricId, id));
}

/** A test set with no `id` stands for any that its track may get later. */
type CoveredTestSet = Pick<TestSetRow, "track"> & { id?: string };

export function reaches({ set, track }: Reach, testSet: CoveredTestSet): boolean {
  return set ? set.id === testSet.id : track === null || track === testSet.track;
}

export function slugsOf({ set, track }: Reach): { testSet: string | null; track: string | null } {
  return { testSet: set?.slug ?? null, track };
}

/** The overall ranking averages whatever has one id, so an id must mean one metric throughout a task. */
function requireSameMeaning(other: Declaration, wanted: NewExternalMetric): void {
  const field = DEFINITION.find((name) => other.metric[name] !== wanted[name]);
  if (!field) return;
  const difference =
    field === "higherIsBetter"
      ? `is better when it is ${other.metric.higherIsBetter ? "higher" : "lower"}`
      : `has the ${field} "${other.metric[field]}"`;
  const cause = `For ${nameOfReach(slugsOf(other))}, "${wanted.id}" ${difference}.`;
  throw new ApiError(409, "metric_differs", `${cause} Declare the same here, or choose another id.`);
}

/**
 * Refuses a name or an id that is taken, and one metric too many. A declaration for a task or a track may share its id
 * with test sets' own metrics of the same meaning, which `copyTaskMetrics` then takes over.
 */
export async function requireDeclarable(
  db: Database,
  task: Task,
  reach: Reach,
  wanted: NewExternalMetric,
): Promise<void> {
  const declared = await declarationsOf(db, task);
  const namesakes = declared.filter(({ metric }) => metric.slug === wanted.id);
  if (namesakes.length === 0 && isBuiltInName(wanted.name)) {
    const cure = `Say how yours differs, as in "${wanted.name} (sentence level)".`;
    throw new ApiError(400, "invalid_request", `name: A built-in metric has this name. ${cure}`);
  }
  const taken = namesakes.find((other) => (reach.set ? reaches(other, reach.set) : !other.set));
  if (taken) {
    const cause = `"${wanted.id}" is declared for ${nameOfReach(slugsOf(taken))} already.`;
    throw new ApiError(409, "metric_taken", `${cause} Replace its token to score it again, or choose another id.`);
  }
  for (const other of namesakes) requireSameMeaning(other, wanted);

  const later = [null, ...task.tracks.map(({ slug }) => slug)].map((track) => ({ track }));
  const testSets: CoveredTestSet[] = reach.set ? [reach.set] : [...(await testSetsOf(db, task)), ...later];
  const othersAt = (testSet: CoveredTestSet): number =>
    new Set(declared.flatMap((other) => (reaches(other, testSet) ? other.metric.slug : []))).add(wanted.id).size - 1;
  if (testSets.some((testSet) => reaches(reach, testSet) && othersAt(testSet) >= METRICS_PER_SET)) {
    const cause = `A test set takes at most ${METRICS_PER_SET} external metrics, counting those of its task and its track.`;
    throw new ApiError(409, "too_many_metrics", `${cause} Delete one first.`);
  }
}

/**
 * Brings the copies of a task's metrics up to date. These go last in any batch that declares such a metric, gives a test
 * set an edition, or moves one to another track.
 *
 * No value is lost here. A test set's own metric of the same id becomes a copy, and loses its token. A copy whose test
 * set has left the track becomes that test set's own, with no token.
 */
export function copyTaskMetrics(db: Database, taskId: string): Statement[] {
  const covers = and(
    eq(taskMetrics.taskId, taskId),
    eq(testSets.taskId, taskId),
    or(isNull(taskMetrics.track), eq(taskMetrics.track, testSets.track)),
    or(eq(taskMetrics.needsReferences, false), hasReferences),
  );
  const stillCovered = db
    .select({ id: taskMetrics.id })
    .from(taskMetrics)
    .innerJoin(testSets, covers)
    .where(and(eq(taskMetrics.id, externalMetrics.taskMetricId), eq(testSets.id, externalMetrics.testSetId)));
  const ofTask = db.select({ id: testSets.id }).from(testSets).where(eq(testSets.taskId, taskId));
  const { slug, name, kind, higherIsBetter, signature } = taskMetrics;
  const copies = sql`select lower(hex(randomblob(16))), ${testSets.id}, ${slug}, ${name}, ${kind}, ${higherIsBetter},
    ${signature}, null, null, ${Date.now()}, ${taskMetrics.id}, ${kind} = 'term'
    from ${taskMetrics}, ${testSets} where ${covers}`;
  return [
    db
      .update(externalMetrics)
      .set({ taskMetricId: null })
      .where(
        and(
          inArray(externalMetrics.testSetId, ofTask),
          isNotNull(externalMetrics.taskMetricId),
          notExists(stillCovered),
        ),
      ),
    db
      .insert(externalMetrics)
      .select(copies)
      .onConflictDoUpdate({
        target: [externalMetrics.testSetId, externalMetrics.slug],
        // `readsTerms` stays as it is, since the stored values are found by the hash that it chooses.
        set: { taskMetricId: sql`excluded.taskMetricId`, tokenHash: null, tokenExpiresAt: null },
        setWhere: isNull(externalMetrics.taskMetricId),
      }),
  ];
}

/** Deletes test sets' metrics together with their jobs and values. */
export function deleteMetrics(db: Database, which: SQL | undefined): Statement[] {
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

/**
 * Refuses an official metric unless it is built in and can rank, or is declared for some of what it would rank. `track`
 * is left out for the task's metric, and `task` for a task that does not exist yet.
 */
export async function requireCanRank(
  { db }: Services,
  metric: string | null | undefined,
  task?: Task,
  track?: string,
): Promise<void> {
  if (metric === null || metric === undefined || findMetric(metric)?.canRank) return;
  const declared = (task ? await declarationsOf(db, task) : []).filter(
    (each) => track === undefined || (each.set ? each.set.track === track : reaches(each, { track })),
  );
  const external = declared.map((each) => each.metric.slug);
  if (external.includes(metric)) return;
  const ids = new Set([...METRICS.filter(({ canRank }) => canRank).map(({ id }) => id), ...external]);
  const more = `An external metric must first be declared for the task${track ? " or this track" : ""}.`;
  throw new ApiError(400, "invalid_request", `metric: Use a metric that can rank: ${[...ids].join(", ")}. ${more}`);
}

/**
 * Removing an official metric would have its boards ranked by another, with nobody having chosen it. A declaration that
 * ranks no board may go, as long as another one keeps the id in the task.
 */
export async function requireUnofficial(db: Database, task: Task, { metric, set, track }: Declaration): Promise<void> {
  const id = metric.slug;
  const namesakes = (await declarationsOf(db, task)).filter((each) => each.metric.slug === id);
  const isPartial = namesakes.length > 1 && (set !== undefined || track !== null);
  const tracks = isPartial ? [set ? set.track : track] : [...task.tracks.map(({ slug }) => slug), null];
  const ranked = tracks.find((slug) => officialMetric(task, slug) === id);
  if (ranked === undefined) return;
  const isOwn = task.tracks.some((each) => each.slug === ranked && each.metric === id);
  const cause = `"${id}" is the official metric of ${isOwn ? `the track "${ranked}"` : "the task"}.`;
  throw new ApiError(409, "metric_official", `${cause} Choose another official metric first.`);
}
