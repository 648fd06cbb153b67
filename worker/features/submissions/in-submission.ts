import { eq } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { tasks } from "../../../schema/tables/tasks.ts";
import { notFound } from "../../platform/http/problems.ts";
import type { ApiEnv } from "../../platform/http/router.ts";
import { seesSubmission, sightOf } from "../access/policy.ts";
import { loadTasks } from "../tasks/lookup.ts";
import { findSubmission } from "./lookup.ts";

export const inSubmission: MiddlewareHandler<ApiEnv, "/:id"> = async (c, next) => {
  const { db } = c.var.services;
  const found = await findSubmission(db, c.req.param("id"));
  const task = found && (await loadTasks(db, eq(tasks.id, found.set.taskId))).at(0);
  if (!task || !seesSubmission(sightOf(c.var.actor, task, [found.set]), found)) throw notFound("such submission");
  c.set("task", task);
  c.set("submission", found);
  await next();
};
