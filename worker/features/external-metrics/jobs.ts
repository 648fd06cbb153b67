/**
 * The work of an external scorer. It has a job for each submission to its test sets, against the version of the
 * newest edition, and takes one job at a time on a lease.
 *
 * One statement picks a job and leases it, so two external scorers never hold the same one. Nothing has to notice a
 * crash: a job whose lease ran out is simply free again, behind all that have had fewer leases. The old lease holds
 * until the job is leased again, so slow work is not thrown away.
 */
import {
  and,
  count as countRows,
  desc,
  eq,
  exists,
  gt,
  inArray,
  isNotNull,
  isNull,
  lte,
  type SQL,
  sql,
} from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { count } from "../../../core/base/wording.ts";
import type { SegmentValue } from "../../../core/metrics/external.ts";
import type { ExternalProgress, LeaseExpiry, ScoresReceipt } from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { externalJobs, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { editions, testSets, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { ExternalScorer } from "../../model/actors.ts";
import type { Services } from "../../model/services.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { randomHex } from "../../platform/ids.ts";
import { changeBoards } from "../boards/refresh.ts";
import { isUnder } from "./declarations.ts";
import type { Leased } from "./lease-texts.ts";
import { HASH_IN_USE, hashFor, storeValues } from "./values.ts";

/** A job counts as failing once this many of its leases have ended without scores. */
const FAILING_FROM = 3;

/**
 * The version of the newest edition. A closed test set may have a newer one, which it uses only once it is re-scored.
 */
export async function versionInUse(db: Database, testSetId: string): Promise<Version> {
  const [{ version }] = await db
    .select({ version: versions })
    .from(editions)
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .where(eq(editions.testSetId, testSetId))
    .orderBy(desc(editions.number))
    .limit(1);
  return version;
}

const isBoardOfMetric = eq(boards.testSetId, externalMetrics.testSetId);

/**
 * A system's earlier submissions are scored too, since they can be compared, and return if a later one is withdrawn.
 */
const isToScore = and(
  eq(submissions.boardId, boards.id),
  isNotNull(submissions.scoredAt),
  isNull(submissions.withdrawnAt),
  isNull(submissions.hiddenReason),
);

const isJobOfSubmission = and(
  eq(externalJobs.metricId, externalMetrics.id),
  eq(externalJobs.referencesHash, HASH_IN_USE),
  eq(externalJobs.submissionId, submissions.id),
);

export interface Coverage {
  testSets: string[];
  progress: ExternalProgress;
}

/** Looks up some test sets' metrics at once, and gives a function that adds up those of one declaration. */
export async function loadCoverage(db: Database, which: SQL | undefined): Promise<(of: { id: string }) => Coverage> {
  const { folder, leasedUntil, attempts } = externalJobs;
  const isLeased = sql`(${leasedUntil} > ${Date.now()})`;
  const undone = (condition: SQL): SQL<number> => sql`count(*) filter (where ${folder} is null and ${condition})`;
  const rows = await db
    .select({
      declaration: sql<string>`coalesce(${externalMetrics.taskMetricId}, ${externalMetrics.id})`,
      testSet: testSets.slug,
      total: countRows(submissions.id),
      done: countRows(folder),
      leased: undone(isLeased),
      failing: undone(sql`${attempts} - ${isLeased} >= ${FAILING_FROM}`),
    })
    .from(externalMetrics)
    .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
    .innerJoin(boards, and(eq(boards.taskId, testSets.taskId), isBoardOfMetric))
    .leftJoin(submissions, isToScore)
    .leftJoin(externalJobs, isJobOfSubmission)
    .where(which)
    .groupBy(externalMetrics.id)
    .orderBy(testSets.slug);
  return ({ id }) => {
    const own = rows.filter(({ declaration }) => declaration === id);
    const [total, done, leased, failing] = (["total", "done", "leased", "failing"] as const).map((figure) =>
      own.reduce((sum, row) => sum + row[figure], 0),
    );
    const progress = { total, done, leased, failing, waiting: total - done - leased };
    return { testSets: own.map(({ testSet }) => testSet), progress };
  };
}

const LEASE_MS = 5 * 60_000;

function isUnderLease(db: Database, { metric }: ExternalScorer, lease: string): SQL | undefined {
  const own = db.select({ id: externalMetrics.id }).from(externalMetrics).where(isUnder(metric));
  return and(eq(externalJobs.lease, lease), inArray(externalJobs.metricId, own));
}

function leaseLost(): ApiError {
  const cause = "This lease is not held: it was given back, or it ran out and its submission was leased again.";
  return new ApiError(409, "lease_lost", `${cause} Take a new one.`);
}

function addMissingJobs(db: Database, { metric, task }: ExternalScorer): Statement {
  const missing = sql`select null, ${externalMetrics.id}, ${submissions.id}, ${HASH_IN_USE}, 0, null, 0, null, '{}'
    from ${externalMetrics} join ${boards} on ${and(eq(boards.taskId, task.id), isBoardOfMetric)}
    join ${submissions} on ${isToScore} left join ${externalJobs} on ${isJobOfSubmission}
    where ${and(isUnder(metric), isNull(externalJobs.id))}`;
  return db.insert(externalJobs).select(missing);
}

/** Picks the job with the fewest leases so far. Among equals, a submission that is on a board goes first. */
function isNext(db: Database, { metric, task }: ExternalScorer): SQL {
  const later = alias(submissions, "later");
  const replaces = and(
    eq(later.systemId, submissions.systemId),
    eq(later.boardId, submissions.boardId),
    gt(later.selectedAt, submissions.selectedAt),
    isNull(later.withdrawnAt),
  );
  const next = db
    .select({ id: externalJobs.id })
    .from(externalMetrics)
    .innerJoin(boards, and(eq(boards.taskId, task.id), isBoardOfMetric))
    .innerJoin(submissions, isToScore)
    .innerJoin(externalJobs, isJobOfSubmission)
    .where(and(isUnder(metric), isNull(externalJobs.folder), lte(externalJobs.leasedUntil, Date.now())))
    .orderBy(
      externalJobs.attempts,
      exists(db.select({ id: later.id }).from(later).where(replaces)),
      submissions.arrivedAt,
    )
    .limit(1);
  return inArray(externalJobs.id, next);
}

function findHeld(db: Database, scorer: ExternalScorer, lease: string) {
  return db
    .select({ job: externalJobs, metric: externalMetrics, submission: submissions, board: boards, set: testSets })
    .from(externalJobs)
    .innerJoin(externalMetrics, eq(externalMetrics.id, externalJobs.metricId))
    .innerJoin(submissions, eq(submissions.id, externalJobs.submissionId))
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .innerJoin(testSets, eq(testSets.id, boards.testSetId))
    .where(and(eq(externalJobs.lease, lease), isUnder(scorer.metric)))
    .get();
}

export async function takeLease(db: Database, scorer: ExternalScorer): Promise<Leased | undefined> {
  const lease = randomHex(16);
  await db.batch([
    addMissingJobs(db, scorer),
    db
      .update(externalJobs)
      .set({ lease, leasedUntil: Date.now() + LEASE_MS, attempts: sql`${externalJobs.attempts} + 1` })
      .where(isNext(db, scorer)),
  ]);
  const held = await findHeld(db, scorer, lease);
  if (!held) return undefined;
  const { job, metric, submission, board, set } = held;
  const version = await versionInUse(db, set.id);
  // A version that came in this very moment has made the job pointless, and has jobs of its own.
  if (hashFor(metric, version) !== job.referencesHash) return takeLease(db, scorer);
  const facts = { lease, expiresAt: toTime(job.leasedUntil), submission: submission.id, attempt: job.attempts };
  return { lease: facts, set, version, submission, condition: board.condition };
}

export async function renewLease(db: Database, scorer: ExternalScorer, lease: string): Promise<LeaseExpiry> {
  const leasedUntil = Date.now() + LEASE_MS;
  const renewed = await db
    .update(externalJobs)
    .set({ leasedUntil })
    .where(isUnderLease(db, scorer, lease));
  if (renewed.meta.changes === 0) throw leaseLost();
  return { lease, expiresAt: toTime(leasedUntil) };
}

export async function giveBack(db: Database, scorer: ExternalScorer, lease: string): Promise<void> {
  await db
    .update(externalJobs)
    .set({ lease: null, leasedUntil: 0 })
    .where(and(isUnderLease(db, scorer, lease), isNull(externalJobs.folder)));
}

/**
 * Stores all of a lease's scores or none, and rebuilds the board before it answers. If they come twice, the first
 * stand.
 */
export async function acceptScores(
  services: Services,
  scorer: ExternalScorer,
  lease: string,
  scores: SegmentValue[],
): Promise<ScoresReceipt> {
  const { db } = services;
  const isHeld = isUnderLease(db, scorer, lease);
  const held = await findHeld(db, scorer, lease);
  if (!held) throw leaseLost();
  if (scores.length !== held.set.segments) {
    const cause = `The lease has ${count(held.set.segments, "segment")}, and ${count(scores.length, "score")} came.`;
    throw new ApiError(422, "score_count", `${cause} None was stored. Send one for each segment, in order.`);
  }
  const submission = held.job.submissionId;
  if (held.job.folder) return { submission, repeat: true };

  const folder = await storeValues(services, scores);
  const finish = db
    .update(externalJobs)
    .set({ folder })
    .where(and(isHeld, isNull(externalJobs.folder)));
  await changeBoards(services, scorer.task, [finish], held.board);
  const job = await db.select().from(externalJobs).where(isHeld).get();
  if (!job) throw leaseLost();
  return { submission, repeat: job.folder !== folder };
}
