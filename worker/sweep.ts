import { queueStaleBoards } from "./features/boards/refresh.ts";
import { queueOutdatedSets } from "./features/scoring/editions.ts";
import { makeAllJobsDue, sendDueJobs } from "./features/scoring/jobs.ts";
import { bestEffort } from "./platform/faults.ts";
import { deleteOldReplies } from "./platform/http/form-replies.ts";
import type { Services } from "./platform/services.ts";
import { deleteOldMarks } from "./platform/storage/database.ts";
import { deleteLooseFolders } from "./platform/storage/folders.ts";

/**
 * Queues whatever is overdue, and tidies up. It reads no file and builds nothing, since a cron has only 30 s of CPU.
 * `restarted` says that the queue and its consumers are gone, as after a local restart.
 */
export async function sweep(services: Services, now: number, restarted = false): Promise<void> {
  const { db } = services;
  if (restarted) await makeAllJobsDue(db);
  await sendDueJobs(services, now);
  await bestEffort("to queue boards", queueStaleBoards(services));
  await bestEffort("to queue re-scores", queueOutdatedSets(services));
  await deleteOldReplies(db, now);
  await deleteOldMarks(db, now);
  await deleteLooseFolders(services, now);
}
