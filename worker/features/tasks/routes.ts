import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { NewTask, TaskChanges, TaskView } from "../../../schema/api/tasks.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { bestEffort } from "../../platform/faults.ts";
import { smallBody } from "../../platform/http/bodies.ts";
import { ApiError } from "../../platform/http/problems.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../platform/http/router.ts";
import type { Database } from "../../platform/storage/database.ts";
import { newId } from "../../platform/storage/ids.ts";
import { forAdministrator, forOrganisers } from "../access/policy.ts";
import { describeExtras } from "../boards/providers.ts";
import { changeBoards } from "../boards/refresh.ts";
import { renewEditions } from "../scoring/editions.ts";
import { nameKey } from "../teams/teams.ts";
import { conditionsOf, loadTestSets, testSetsOf } from "../test-sets/lookup.ts";
import { consequencesOf, requireConfirmed, requireStaysClosed } from "./consequences.ts";
import { logged } from "./log.ts";
import { findTask, type LoadedTask, loadTasks } from "./lookup.ts";
import { type Dates, requireOrderedDates, withDeadline } from "./schedule.ts";
import { viewTask } from "./view.ts";

async function readTask(db: Database, task: LoadedTask): Promise<TaskView> {
  const [sets, extrasOf] = await Promise.all([testSetsOf(db, task), describeExtras(db, [task])]);
  return viewTask(task, sets, extrasOf(task));
}

/** Dates under a misspelt name would hold for nothing, and the condition that was meant would hand out its terms early. */
function requireConditionNames({ conditions }: Pick<Dates, "conditions">, imported: string[]): void {
  for (const [index, { name }] of conditions.entries()) {
    const meant = imported.includes(name) ? undefined : imported.find((other) => nameKey(other) === nameKey(name));
    if (meant) throw new ApiError(422, "unknown_condition", `There is no condition "${name}". Write it as "${meant}".`);
    if (conditions.findIndex((other) => other.name === name) < index) {
      throw new ApiError(422, "condition_repeated", `"${name}" has two sets of dates. Give it one.`);
    }
  }
}

export const taskRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/tasks",
      summary: "List the tasks, newest first",
      responses: { 200: json(z.object({ tasks: z.array(TaskView) }), "The tasks"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const [all, sets] = await Promise.all([loadTasks(db), loadTestSets(db)]);
      const setsByTask = Map.groupBy(sets, ({ taskId }) => taskId);
      const extrasOf = await describeExtras(db, all);
      return c.json({ tasks: all.map((task) => viewTask(task, setsByTask.get(task.id) ?? [], extrasOf(task))) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/tasks",
      summary: "Create a task",
      middleware: [forAdministrator, smallBody],
      request: { body: jsonBody(NewTask) },
      responses: { 201: json(TaskView, "The task"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const task = { ...c.req.valid("json"), id: newId(), createdAt: Date.now() };
      requireOrderedDates({ opensAt: null, closesAt: null, conditions: [], ...task });
      requireConditionNames({ conditions: [], ...task }, []);
      try {
        await db.batch([db.insert(tasks).values(task), ...logged(c, "task.create", await c.req.json(), task.id)]);
      } catch (error) {
        if (!(await db.$count(tasks, eq(tasks.slug, task.slug)))) throw error;
        throw new ApiError(409, "slug_taken", `There is a task "${task.slug}" already. Choose another slug.`);
      }
      return c.json(viewTask(await findTask(db, task.slug), [], []), 201);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: TASK,
      summary: "Read a task, with its rules and test sets",
      request: { params: TaskPath },
      responses: { 200: json(TaskView, "The task"), ...REFUSALS },
    }),
    async (c) => c.json(await readTask(c.var.services.db, c.var.task), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: TASK,
      summary: "Change a task's rules",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(TaskChanges) },
      responses: { 200: json(TaskView, "The task"), ...REFUSALS },
    }),
    async (c) => {
      const { services } = c.var;
      const { db } = services;
      const before = c.var.task;
      const { confirmed, ...given } = c.req.valid("json");
      const moved = given.closesAt === undefined ? {} : { conditions: withDeadline(before, given.closesAt) };
      const changes = { ...moved, ...given };
      const task = { ...before, ...changes };
      if (task.slug !== before.slug) {
        throw new ApiError(
          422,
          "slug_fixed",
          "A task keeps its slug, since its URLs get cited. Change its title instead.",
        );
      }
      requireOrderedDates(task);
      if (given.conditions) requireConditionNames(task, (await testSetsOf(db, task)).flatMap(conditionsOf));
      await requireStaysClosed(db, before, task);
      if (confirmed) requireConfirmed(await consequencesOf(db, before, task), confirmed);
      await changeBoards(services, task, [
        db
          .update(tasks)
          .set({ ...changes, slug: task.slug })
          .where(eq(tasks.id, task.id)),
        ...logged(c, "task.change", { ...(await c.req.json()), confirmed: undefined }),
      ]);
      await bestEffort("to apply a new holdout", renewEditions(services, task));
      return c.json(await readTask(db, task), 200);
    },
  );
