import { eq } from "drizzle-orm";
import { readOnce } from "../../../core/scoring/read-once.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { type ByMetric, mapMetrics, mapScopes } from "../../../schema/summary.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type Job, jobs, submissions } from "../../../schema/tables/submissions.ts";
import { editions, testSets, versions } from "../../../schema/tables/test-sets.ts";
import { drive } from "../../platform/pacing.ts";
import type { Services } from "../../platform/services.ts";
import { raiseRevisions } from "../boards/refresh.ts";
import { loadLines } from "../submissions/outputs.ts";
import { loadVersion } from "../test-sets/texts.ts";
import { finishJob } from "./jobs.ts";
import { MeasurerAhead } from "./measure-ahead.ts";
import { openScorer, type ScopedScorer } from "./open-scorer.ts";
import { storeResult } from "./results.ts";

// A test set's units are its segments and its occurrences.
/** This keeps a batch's measurements to about 20 MB. */
const MOST_UNITS_AHEAD = 4000;
/** A larger test set is used up by each job, and loaded anew for the next, which takes little beside scoring it. */
const MOST_UNITS_KEPT = 50_000;

/** The scorer of the previous job in a batch, which the next is likely to share. */
export interface ScorerMemo {
  editionId?: string;
  opened?: ScopedScorer & { measurer: MeasurerAhead; isLarge: boolean };
}

/** `behind` has the ids of the jobs that follow in the batch. */
export async function scoreJob(services: Services, job: Job, behind: number[], memo: ScorerMemo): Promise<void> {
  const { db } = services;
  const [{ submission, edition, version, seed }] = await db
    .select({ submission: submissions, edition: editions, version: versions, seed: testSets.holdoutSeed })
    .from(jobs)
    .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
    .innerJoin(editions, eq(editions.id, jobs.editionId))
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .innerJoin(testSets, eq(testSets.id, editions.testSetId))
    .where(eq(jobs.id, job.id));
  if (!memo.opened || memo.editionId !== edition.id) {
    memo.opened = undefined;
    const testSet = await loadVersion(services, version);
    const opened = await openScorer(services, testSet, version.settings, { seed, share: edition.holdout });
    const units = testSet.segments.reduce((sum, { terms }) => sum + 1 + terms.length, 0);
    const measurer = new MeasurerAhead(services, opened.scorer, units <= MOST_UNITS_AHEAD);
    memo.opened = { ...opened, measurer, isLarge: units > MOST_UNITS_KEPT };
    memo.editionId = edition.id;
  }
  const { scorer, inEachScope, measurer, isLarge } = memo.opened;

  // A closed test set keeps its edition when a metric's code changes. That metric would then mix two versions.
  const comparable = <Value>(values: ByMetric<Value>): ByMetric<Value> =>
    Object.fromEntries(Object.entries(values).filter(([id]) => scorer.signatures[id] === edition.signatures[id]));

  if (isLarge) memo.opened = undefined;
  const measurement = isLarge
    ? (await drive(scorer.measureLast([readOnce(await loadLines(services, submission))])))[0]
    : await measurer.measure(job, submission, behind);
  const results = await inEachScope(async (segments) => ({
    scores: comparable(scorer.scores(measurement, segments)),
    resamples: comparable(await drive(scorer.resamples(measurement, segments))),
    warnings: scorer.warnings(measurement, segments),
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
