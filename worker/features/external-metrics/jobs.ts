/**
 * The work of an external scorer. It has a job for each submission to its test set, against the references of the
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
import type { ExternalProgress, Lease, LeaseExpiry, ScoresReceipt } from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type ExternalMetric, externalJobs } from "../../../schema/tables/external-metrics.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { editions, type Version, versions } from "../../../schema/tables/test-sets.ts";
import type { ExternalScorer } from "../../model/actors.ts";
import { loadLines } from "../../model/output-files.ts";
import type { Services } from "../../model/services.ts";
import { loadVersion } from "../../model/test-set-files.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";
import { randomHex } from "../../platform/ids.ts";
import { changeBoards } from "../boards/refresh.ts";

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

/**
 * A system's earlier submissions are scored too, since they can be compared, and return if a later one is withdrawn.
 */
function isToScore(db: Database, { testSetId }: ExternalMetric): SQL | undefined {
  return and(
    inArray(submissions.boardId, db.select({ id: boards.id }).from(boards).where(eq(boards.testSetId, testSetId))),
    isNotNull(submissions.scoredAt),
    isNull(submissions.withdrawnAt),
    isNull(submissions.hiddenReason),
  );
}

/** Joins a submission to its job. */
function isJobOf(metric: ExternalMetric, { referencesHash }: Version): SQL | undefined {
  return and(
    eq(externalJobs.metricId, metric.id),
    eq(externalJobs.referencesHash, referencesHash),
    eq(externalJobs.submissionId, submissions.id),
  );
}

export async function progressOf(db: Database, metric: ExternalMetric): Promise<ExternalProgress> {
  const { folder, leasedUntil, attempts } = externalJobs;
  const isLeased = sql`(${leasedUntil} > ${Date.now()})`;
  const undone = (condition: SQL): SQL<number> => sql`count(*) filter (where ${folder} is null and ${condition})`;
  const [counts] = await db
    .select({
      total: countRows(),
      done: countRows(folder),
      leased: undone(isLeased),
      failing: undone(sql`${attempts} - ${isLeased} >= ${FAILING_FROM}`),
    })
    .from(submissions)
    .leftJoin(externalJobs, isJobOf(metric, await versionInUse(db, metric.testSetId)))
    .where(isToScore(db, metric));
  return { ...counts, waiting: counts.total - counts.done - counts.leased };
}

const LEASE_MS = 5 * 60_000;

function isUnderLease(metric: ExternalMetric, lease: string): SQL | undefined {
  return and(eq(externalJobs.metricId, metric.id), eq(externalJobs.lease, lease));
}

function leaseLost(): ApiError {
  const cause = "This lease is not held: it was given back, or it ran out and its submission was leased again.";
  return new ApiError(409, "lease_lost", `${cause} Take a new one.`);
}

function addMissingJobs(db: Database, metric: ExternalMetric, version: Version): Statement {
  const missing = sql`select null, ${metric.id}, ${submissions.id}, ${version.referencesHash}, 0, null, 0, null, '{}'
    from ${submissions} left join ${externalJobs} on ${isJobOf(metric, version)}
    where ${and(isToScore(db, metric), isNull(externalJobs.id))}`;
  return db.insert(externalJobs).select(missing);
}

/** Picks the job with the fewest leases so far. Among equals, a submission that is on a board goes first. */
function isNext(db: Database, metric: ExternalMetric, version: Version): SQL {
  const later = alias(submissions, "later");
  const replaces = and(
    eq(later.systemId, submissions.systemId),
    eq(later.boardId, submissions.boardId),
    gt(later.selectedAt, submissions.selectedAt),
    isNull(later.withdrawnAt),
  );
  const next = db
    .select({ id: externalJobs.id })
    .from(submissions)
    .innerJoin(externalJobs, isJobOf(metric, version))
    .where(and(isToScore(db, metric), isNull(externalJobs.folder), lte(externalJobs.leasedUntil, Date.now())))
    .orderBy(
      externalJobs.attempts,
      exists(db.select({ id: later.id }).from(later).where(replaces)),
      submissions.arrivedAt,
    )
    .limit(1);
  return inArray(externalJobs.id, next);
}

export async function takeLease(services: Services, metric: ExternalMetric): Promise<Lease | undefined> {
  const { db } = services;
  const version = await versionInUse(db, metric.testSetId);
  const lease = randomHex(16);
  const [, , [job]] = await db.batch([
    addMissingJobs(db, metric, version),
    db
      .update(externalJobs)
      .set({ lease, leasedUntil: Date.now() + LEASE_MS, attempts: sql`${externalJobs.attempts} + 1` })
      .where(isNext(db, metric, version)),
    db.select().from(externalJobs).where(isUnderLease(metric, lease)),
  ]);
  if (!job) return undefined;
  const [submission] = await db.select().from(submissions).where(eq(submissions.id, job.submissionId));
  const [{ segments }, lines] = await Promise.all([loadVersion(services, version), loadLines(services, submission)]);
  return {
    lease,
    expiresAt: toTime(job.leasedUntil),
    submission: submission.id,
    attempt: job.attempts,
    segments: segments.map(({ source, references }, index) => ({
      source,
      output: lines[index],
      reference: references.at(0),
      references,
    })),
  };
}

export async function renewLease(db: Database, metric: ExternalMetric, lease: string): Promise<LeaseExpiry> {
  const leasedUntil = Date.now() + LEASE_MS;
  const renewed = await db.update(externalJobs).set({ leasedUntil }).where(isUnderLease(metric, lease));
  if (renewed.meta.changes === 0) throw leaseLost();
  return { lease, expiresAt: toTime(leasedUntil) };
}

export async function giveBack(db: Database, metric: ExternalMetric, lease: string): Promise<void> {
  await db
    .update(externalJobs)
    .set({ lease: null, leasedUntil: 0 })
    .where(and(isUnderLease(metric, lease), isNull(externalJobs.folder)));
}

/** A finished job's folder holds this file, with the value of each segment. */
const VALUES_FILE = "values.json";

export function loadValues(services: Services, folder: string): Promise<number[]> {
  return readJson<number[]>(services, folder, VALUES_FILE);
}

/**
 * Stores all of a lease's scores or none, and rebuilds the board before it answers. If they come twice, the first
 * stand.
 */
export async function acceptScores(
  services: Services,
  { metric, set, task }: ExternalScorer,
  lease: string,
  scores: number[],
): Promise<ScoresReceipt> {
  const { db } = services;
  const isHeld = isUnderLease(metric, lease);
  const held = await db
    .select({ job: externalJobs, board: boards })
    .from(externalJobs)
    .innerJoin(submissions, eq(submissions.id, externalJobs.submissionId))
    .innerJoin(boards, eq(boards.id, submissions.boardId))
    .where(isHeld)
    .get();
  if (!held) throw leaseLost();
  if (scores.length !== set.segments) {
    const cause = `The lease has ${count(set.segments, "segment")}, and ${count(scores.length, "score")} came.`;
    throw new ApiError(422, "score_count", `${cause} None was stored. Send one for each segment, in order.`);
  }
  const submission = held.job.submissionId;
  if (held.job.folder) return { submission, repeat: true };

  const folder = await writeFolder(services, "external", { [VALUES_FILE]: JSON.stringify(scores) });
  const finish = db
    .update(externalJobs)
    .set({ folder })
    .where(and(isHeld, isNull(externalJobs.folder)));
  await changeBoards(services, task, [finish], held.board);
  const job = await db.select().from(externalJobs).where(isHeld).get();
  if (!job) throw leaseLost();
  return { submission, repeat: job.folder !== folder };
}
