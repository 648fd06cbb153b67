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
  /** This is not a binding. A page sets it to hand an upload on to the API, and its call then has an empty form. */
  pageUpload?: { form: FormData; arrival: Arrival };
  /** This is no binding either. A page that only reads sets it, so that its calls share their batches and look-ups. */
  readingPage?: Platform;
}

/** The bindings as a request, a queue batch or the sweep uses them, with passing errors retried. */
export interface Platform {
  db: Database;
  /** Counts the queries so far, since D1 allows an invocation only 1,000. */
  queriesSent(): number;
  objects: Bucket;
  queue: Queue<JobMessage>;
  assets: Fetcher;
  /** This time is taken before any call to storage, so that retries of those calls cannot make an upload late. */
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
