/**
 * Scores a batch's jobs of one edition. On its pass through the test set, a job also measures the outputs that wait
 * behind it. It does not claim their jobs: each is still claimed, stored and failed on its own, and only finds its
 * measurement ready.
 */
import { and, eq } from "drizzle-orm";
import type { Measurement } from "../../../core/scoring/measurement.ts";
import { createStreamingScorer, type StreamingScorer } from "../../../core/scoring/scorer.ts";
import { interval } from "../../../core/statistics/significance.ts";
import { boards } from "../../../schema/tables/boards.ts";
import { type Job, jobs } from "../../../schema/tables/submissions.ts";
import { type ByMetric, mapMetrics, mapScopes, type Scoped } from "../../../schema/tables/summary.ts";
import { type Edition, editions, testSets, type Version, versions } from "../../../schema/tables/test-sets.ts";
import { raiseRevisions } from "../../model/boards.ts";
import { inEachScope, scopesOf } from "../../model/holdout.ts";
import { finishJob } from "../../model/jobs.ts";
import { storeResult } from "../../model/results.ts";
import type { Services } from "../../model/services.ts";
import { loadOutline, streamSegments } from "../../model/test-set-files.ts";
import { among } from "../../platform/database.ts";
import { loadLanguages } from "../../platform/languages.ts";
import { drive } from "../../platform/pacing.ts";
import { measureOutputs, outputsPerPass } from "./measure.ts";

/** What the jobs of an edition share. The scorer's languages remember the words that they have analysed. */
interface LoadedEdition {
  edition: Edition;
  version: Version;
  scopes: Scoped<number[]>;
  scorer: StreamingScorer;
  outputsAtOnce: number;
}

/** A job's id, with the board and the folder of the submission that it scores. */
export interface JobOutput {
  id: number;
  boardId: string;
  folder: string;
}

async function loadEdition(services: Services, editionId: string): Promise<LoadedEdition> {
  const [{ edition, version, set }] = await services.db
    .select({ edition: editions, version: versions, set: testSets })
    .from(editions)
    .innerJoin(versions, eq(versions.id, editions.versionId))
    .innerJoin(testSets, eq(testSets.id, editions.testSetId))
    .where(eq(editions.id, editionId));
  const { settings } = version;
  const outline = await loadOutline(services, set, version);
  const languages = await loadLanguages(services, outline.langs, settings.tokenizer);
  const scopes = await scopesOf(outline.segments, set.holdoutSeed, edition.holdout);
  const scorer = createStreamingScorer({ outline, languages, settings }, { live: scopes.live });
  return { edition, version, scopes, scorer, outputsAtOnce: outputsPerPass(outline) };
}

/** Resamples a measurement, stores it, and gives what its job's row holds of it. */
async function resultOf(
  services: Services,
  { edition, scopes, scorer }: LoadedEdition,
  measurement: Measurement,
): Promise<Pick<Job, "folder" | "summary">> {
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
  return { folder, summary };
}

export class EditionScorer {
  readonly #services: Services;
  readonly #outputs: readonly JobOutput[];
  /** These are the measurements of the last pass that are still to be stored, by the job's id. */
  readonly #measured = new Map<number, Measurement>();
  #loaded?: LoadedEdition;

  /** `outputs` are in the order in which their jobs will be attempted. */
  constructor(services: Services, outputs: readonly JobOutput[]) {
    this.#services = services;
    this.#outputs = outputs;
  }

  needsPass({ id }: JobOutput): boolean {
    return !this.#measured.has(id);
  }

  /** Scores a job that has been claimed. */
  async score(job: Job, output: JobOutput): Promise<void> {
    const { db } = this.#services;
    this.#loaded ??= await loadEdition(this.#services, job.editionId);
    const measurement = this.#measured.get(job.id) ?? (await this.#pass(this.#loaded, job, output));
    this.#measured.delete(job.id);
    const result = await resultOf(this.#services, this.#loaded, measurement);
    await db.batch([finishJob(db, job, result), raiseRevisions(db, eq(boards.id, output.boardId))]);
  }

  async #pass({ version, scorer, outputsAtOnce }: LoadedEdition, job: Job, output: JobOutput): Promise<Measurement> {
    const measureWith = async (others: JobOutput[]): Promise<Measurement> => {
      const segments = streamSegments(this.#services, version);
      const [own, ...ahead] = await measureOutputs(this.#services, scorer, segments, [output, ...others]);
      for (const [index, { id }] of others.entries()) this.#measured.set(id, ahead[index]);
      return own;
    };
    this.#measured.clear();
    // A later attempt measures its own output alone, in case another job's output made the first attempt fail.
    const others = job.attempts > 1 ? [] : (await this.#untriedBehind(output)).slice(0, outputsAtOnce - 1);
    // If a shared pass fails, this job tries again alone, so that only the job whose output is at fault fails.
    return others.length ? measureWith(others).catch(() => measureWith([])) : measureWith([]);
  }

  /** This asks D1 again, since another consumer may have taken some of the jobs by now. */
  async #untriedBehind(output: JobOutput): Promise<JobOutput[]> {
    const behind = this.#outputs.slice(this.#outputs.indexOf(output) + 1);
    if (behind.length === 0) return [];
    const ids = behind.map(({ id }) => id);
    const untried = await this.#services.db
      .select({ id: jobs.id })
      .from(jobs)
      .where(and(among(jobs.id, ids), eq(jobs.status, "queued"), eq(jobs.attempts, 0)));
    return behind.filter(({ id }) => untried.some((job) => job.id === id));
  }
}
