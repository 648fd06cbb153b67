/** The Worker without its pages: the API, the queue's consumer and the cron. */

import { api } from "./api.ts";
import { consumeJobs, queueOverdueWork } from "./features/scoring/consumer.ts";
import { makeAllJobsDue } from "./model/jobs.ts";
import type { Services } from "./model/services.ts";
import type { Env, JobMessage } from "./platform/bindings.ts";
import { deleteOldMarks } from "./platform/database.ts";
import { deleteLooseFolders } from "./platform/folders.ts";
import { deleteOldReplies } from "./platform/form-replies.ts";
import { servicesOf } from "./providers.ts";

/**
 * Queues whatever is overdue, and tidies up. It reads no file and builds nothing, since a cron has only 30 s of CPU.
 * `restarted` says that the queue and its consumers are gone, as after a local restart.
 */
async function sweep(services: Services, now: number, restarted: boolean): Promise<void> {
  const { db } = services;
  if (restarted) await makeAllJobsDue(db);
  await queueOverdueWork(services, now);
  await deleteOldReplies(db, now);
  await deleteOldMarks(db, now);
  await deleteLooseFolders(services, now);
}

export default {
  fetch: api.fetch,
  queue: (batch, env) => consumeJobs(servicesOf(env), batch),
  scheduled: ({ cron, scheduledTime }, env) => sweep(servicesOf(env), scheduledTime, cron === "@reboot"),
} satisfies ExportedHandler<Env, JobMessage>;
