/**
 * Most of the work of measuring is on the references, and outputs that are measured together share it. So a job also
 * measures the outputs of its edition that wait behind it in the batch. It does not claim their jobs: each is still
 * claimed, stored and failed on its own, and only finds its measurement ready.
 */
import { and, eq } from "drizzle-orm";
import { readOnce } from "../../../core/scoring/read-once.ts";
import type { Measurement, Scorer } from "../../../core/scoring/scorer.ts";
import { type Job, jobs, type Submission, submissions } from "../../../schema/tables/submissions.ts";
import { drive } from "../../platform/pacing.ts";
import type { Services } from "../../platform/services.ts";
import { among } from "../../platform/storage/database.ts";
import { loadLines, loadLinesUpTo } from "../submissions/outputs.ts";

/** An output that is larger waits for its own job. */
const MOST_OUTPUT_BYTES = 512 * 1024;

export class MeasurerAhead {
  readonly #services: Services;
  readonly #scorer: Scorer;
  readonly #hasRoom: boolean;
  /** By job. */
  readonly #ready = new Map<number, Measurement>();

  constructor(services: Services, scorer: Scorer, hasRoom: boolean) {
    this.#services = services;
    this.#scorer = scorer;
    this.#hasRoom = hasRoom;
  }

  async measure(job: Job, submission: Submission, behind: number[]): Promise<Measurement> {
    const ready = this.#ready.get(job.id);
    if (ready) return ready;
    const own = readOnce(await loadLines(this.#services, submission));
    // A later attempt goes alone, in case another's output is what ended the first.
    const goesAlone = !this.#hasRoom || job.attempts > 1 || behind.length === 0;
    const others = goesAlone ? [] : await this.#outputsOf(behind, job.editionId);
    const [measurement, ...ahead] = await drive(this.#scorer.measure([own, ...others.map(({ lines }) => lines)]));
    for (const [index, { id }] of others.entries()) this.#ready.set(id, ahead[index]);
    return measurement;
  }

  async #outputsOf(ids: number[], editionId: string): Promise<{ id: number; lines: string[] }[]> {
    const waiting = await this.#services.db
      .select({ id: jobs.id, folder: submissions.folder })
      .from(jobs)
      .innerJoin(submissions, eq(submissions.id, jobs.submissionId))
      .where(and(among(jobs.id, ids), eq(jobs.editionId, editionId), eq(jobs.status, "queued"), eq(jobs.attempts, 0)));
    const outputs: { id: number; lines: string[] }[] = [];
    for (const { id, folder } of waiting) {
      // An output that cannot be read is for its own job to report.
      const lines = await loadLinesUpTo(this.#services, folder, MOST_OUTPUT_BYTES).catch(() => undefined);
      if (lines) outputs.push({ id, lines });
    }
    return outputs;
  }
}
