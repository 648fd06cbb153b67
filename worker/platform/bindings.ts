import { Bucket } from "./bucket.ts";
import { type Database, openDatabase } from "./database.ts";
import type { Arrival } from "./upload-gate.ts";

/** A message is only a hint that a job, a board's build or a test set's new edition may be waiting. */
export type JobMessage = { job: number } | { board: string } | { testSet: string };

/** The bindings of wrangler.toml. */
export interface Env {
  DB: D1Database;
  OBJECTS: R2Bucket;
  JOBS: Queue<JobMessage>;
  ASSETS: Fetcher;
  REGISTRATIONS: RateLimit;
  SIGN_INS: RateLimit;
  CHECKS: RateLimit;
  ADMIN_TOKEN?: string;
  /** Not a binding: set where a page hands on an upload that it has received. The call itself then has an empty form. */
  pageUpload?: { form: FormData; arrival: Arrival };
}

/** What a request, a queue batch and the sweep all work with. */
export interface Platform {
  db: Database;
  /** D1 allows an invocation 1,000. */
  queriesSent(): number;
  objects: Bucket;
  queue: Queue<JobMessage>;
  assets: Fetcher;
  /** Taken before any call to storage, so that the retries of those calls cannot make an upload late. */
  startedAt: number;
}

export function platformOf(env: Env): Platform {
  return {
    ...openDatabase(env.DB),
    objects: new Bucket(env.OBJECTS),
    queue: env.JOBS,
    assets: env.ASSETS,
    startedAt: Date.now(),
  };
}

const MESSAGES_PER_BATCH = 100;

export async function enqueue({ queue }: Platform, messages: JobMessage[]): Promise<void> {
  for (let start = 0; start < messages.length; start += MESSAGES_PER_BATCH) {
    await queue.sendBatch(messages.slice(start, start + MESSAGES_PER_BATCH).map((body) => ({ body })));
  }
}
