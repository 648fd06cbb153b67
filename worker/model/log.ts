import { logEntries } from "../../schema/tables/tasks.ts";
import type { Statement } from "../platform/database.ts";
import type { ApiContext } from "./router.ts";

/** The log's entry for an organiser's action, for the batch that carries it out. What teams do is not logged. */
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
