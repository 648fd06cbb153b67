/**
 * Scores one job. On its way through the test set, a job also measures the outputs of its edition that wait behind it
 * in the batch. It does not claim their jobs: each is still claimed, stored and failed on its own, and only finds its
 * measurement ready.
 */
import { and, eq } from "drizzle-orm";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { createStreamingScorer } from "../../../core/scoring/scorer.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../../schema/tables/submissions.ts";
import { type ByMetric, mapMetrics, mapScopes } from "../../../schema/tables/summary.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { inEachScope, scopesOf } from "../../model/holdout.ts";
import { finishJob } from "../../model/jobs.ts";
import { storeResult } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import { loadOutline, streamSegments } from "../../model/test-set-files.ts";
import { among, type Database } from "../../platform/database.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { drive } from "../../platform/pacing.ts";
import { measureOutputs, outputsPerPass } from "./measure.ts";

/** The jobs of a batch that follow the present one. */
export interface JobsBehind {
  ids: number[];
  /** These are their measurements that are ready, by the job's id. */
  measured: Map<number, Measurement>;
}

interface JobOutput {
  id: number;
  folder: string;
}

/** A later attempt goes alone, in case another's output is what ended the first. */
async function outputsBehind(db: Database, job: Job, ids: number[], most: number): Promise<JobOutput[]> {
  if (job.attempts > 1 || ids.length === 0 || most === 0) return [];
  const isWaiting = and(eq(jobs.editionId, job.editionId), eq(jobs.status, "queued"), eq(jobs.attempts, 0));
  const waiting = await db
    .select({ id: jobs.id, folder: submissions.folder })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .where(and(among(jobs.id, ids), isWaiting));
  return waiting.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).slice(0, most);
}

export async function scoreJob(services: Services, job: Job, { ids, measured }: JobsBehind): Promise<void> {
  const { db } = services;
  const [{ submission, edition, version, set }] = await db
    .select({ submission: submissions, edition: editions, version: versions, set: testSets })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .innerJoin(editions, eq(editions.id, jobs.editionId))
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .innerJoin(testSets, eq(testSets.id, editions.testSetId))
    .where(eq(jobs.id, job.id));
  const { settings } = version;
  const outline = await loadOutline(services, set, version);
  const languages = await loadLanguages(services, outline.langs, settings.tokenizer);
  const scopes = await scopesOf(outline.segments, set.holdoutSeed, edition.holdout);
  const scorer = createStreamingScorer({ outline, languages, settings }, { live: scopes.live });

  async function measureWith(others: JobOutput[]): Promise<Measurement> {
    const segments = streamSegments(services, version);
    const [own, ...ahead] = await measureOutputs(services, scorer, segments, [submission, ...others]);
    for (const [index, { id }] of others.entries()) measured.set(id, ahead[index]);
    return own;
  }
  async function measure(): Promise<Measurement> {
    measured.clear();
    const others = await outputsBehind(db, job, ids, outputsPerPass(outline) - 1);
    // Another's output that cannot be read is for its own job to report.
    return others.length ? measureWith(others).catch(() => measureWith([])) : measureWith([]);
  }
  const measurement = measured.get(job.id) ?? (await measure());

  // A closed test set keeps its edition when a metric's code changes. That metric would then mix two versions.
  const comparable = <Value>(values: ByMetric<Value>): ByMetric<Value> =>
    Object.fromEntries(Object.entries(values).filter(([id]) => scorer.signatures[id] === edition.signatures[id]));
  const results = await inEachScope(scopes, async (segments) => ({
    scores: comparable(scorer.scores(measurement, segments)),
    resamples: comparable(await drive(scorer.resamples(measurement, segments))),
    warnings: scorer.warnings(measurement),
  }));
  const folder = await storeResult(
    services,
    measurement,
    mapScopes(results, ({ resamples }) => resamples),
  );
  const summary = mapScopes(results, ({ scores, resamples, warnings }) => ({
    scores,
    intervals: mapMetrics(resamples, interval),
    warnings,
  }));
  await db.batch([finishJob(db, job, { folder, summary }), raiseRevisions(db, eq(boards.id, submission.boardId))]);
}
