import type { Arrival } from "./http/arrival.ts";
import { type Database, openDatabase } from "./storage/database.ts";

/** A message is only a hint that this job may be waiting. */
export interface JobMessage {
  job: number;
}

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
export interface Services {
  db: Database;
  objects: R2Bucket;
  queue: Queue<JobMessage>;
  assets: Fetcher;
}

export function servicesOf(env: Env): Services {
  return { db: openDatabase(env.DB), objects: env.OBJECTS, queue: env.JOBS, assets: env.ASSETS };
}
