import { logEntries } from "../../schema/tables/tasks.ts";
import type { Statement } from "../platform/database.ts";
import type { ApiContext } from "./router.ts";

/** Gives the log's entry for an organiser's action, to go in the batch that carries it out. Teams are not logged. */
export function logged(
  c: ApiContext,
  action: string,
  details: Record<string, unknown>,
  taskId = c.var.task.id,
): Statement[] {
  const { actor, services } = c.var;
  if (actor.role !== "organiser" || (actor.taskId ?? taskId) !== taskId) return [];
  return [services.db.insert(logEntries).values({ taskId, at: Date.now(), actor: actor.name, action, details })];
}
