import { lt } from "drizzle-orm";
import { boards } from "../schema/tables/boards.ts";
import { refreshBoards } from "./boards/refresh.ts";
import { bestEffort } from "./faults.ts";
import { deleteOldReplies } from "./http/form-replies.ts";
import { renewEditions } from "./scoring/editions.ts";
import { makeAllJobsDue, sendDueJobs } from "./scoring/jobs.ts";
import type { Services } from "./services.ts";
import { deleteLooseFolders } from "./storage/folders.ts";
import { loadTasks } from "./tasks/lookup.ts";

/** Does whatever is overdue. `restarted` says that the queue and its consumers are gone, as after a local restart. */
export async function sweep(services: Services, now: number, restarted = false): Promise<void> {
  const { db } = services;
  if (restarted) await makeAllJobsDue(db);
  await sendDueJobs(services, now);
  const stale = await db
    .selectDistinct({ taskId: boards.taskId })
    .from(boards)
    .where(lt(boards.builtRevision, boards.revision));
  for (const task of await loadTasks(db)) {
    if (stale.some(({ taskId }) => taskId === task.id))
      await bestEffort("to rebuild boards", refreshBoards(services, task.id));
    await bestEffort("to renew editions", renewEditions(services, task));
  }
  await deleteOldReplies(db, now);
  await deleteLooseFolders(services, now);
}
