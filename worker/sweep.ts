import { queueStaleBoards } from "./boards/refresh.ts";
import { bestEffort } from "./faults.ts";
import { deleteOldReplies } from "./http/form-replies.ts";
import { queueOutdatedSets } from "./scoring/editions.ts";
import { makeAllJobsDue, sendDueJobs } from "./scoring/jobs.ts";
import type { Services } from "./services.ts";
import { deleteOldMarks } from "./storage/database.ts";
import { deleteLooseFolders } from "./storage/folders.ts";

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
