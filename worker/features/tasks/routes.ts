import { createRoute, z } from "@hono/zod-openapi";
import { and, desc, eq, lt } from "drizzle-orm";
import type { MetricDescription } from "../../../schema/api/external-metrics.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { LogEntryView, NewTask, TaskChanges, TaskView } from "../../../schema/api/tasks.ts";
import { logEntries, tasks } from "../../../schema/tables/tasks.ts";
import { consequencesOf, requireConfirmed, requireStaysClosed } from "../../model/consequences.ts";
import { holdoutShare } from "../../model/holdout.ts";
import { logged } from "../../model/log.ts";
import { forAdministrator, forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { type Dates, hasClosed, hasOpened, requireOrderedDates, withDeadline } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { findTask, type LoadedTask, loadTasks, officialMetric } from "../../model/tasks.ts";
import { nameKey } from "../../model/teams.ts";
import { conditionsOf, type LoadedTestSet, loadTestSets, testSetsOf, viewTestSet } from "../../model/test-sets.ts";
import { viewTracks } from "../../model/tracks.ts";
import { oncePerVisit, testSetsInVisit } from "../../model/visit.ts";
import { ApiError, bestEffort } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { describeExtras } from "../boards/extra-metrics.ts";
import { changeBoards } from "../boards/refresh.ts";
import { requireCanRank } from "../external-metrics/declarations.ts";
import { renewEditions } from "../scoring/editions.ts";
import { describeConditions, mergeDescriptions } from "./condition-descriptions.ts";

function stateOf(task: LoadedTask): TaskView["state"] {
  if (hasClosed(task)) return "closed";
  return hasOpened(task) ? "open" : "upcoming";
}

function viewTask(task: LoadedTask, sets: LoadedTestSet[], externalMetrics: MetricDescription[]): TaskView {
  return {
    slug: task.slug,
    title: task.title,
    description: task.description,
    state: stateOf(task),
    metric: officialMetric(task, null),
    registration: task.registration,
    opensAt: toTime(task.opensAt),
    closesAt: toTime(task.closesAt),
    conditions: task.conditions.map((own) => ({
      name: own.name,
      opensAt: toTime(own.opensAt),
      closesAt: toTime(own.closesAt),
    })),
    conditionDescriptions: describeConditions(task, sets.flatMap(conditionsOf)),
    quota: task.quota,
    dailyQuota: task.dailyQuota,
    holdout: holdoutShare(task),
    pseudonyms: task.pseudonyms,
    blind: task.blind,
    testSets: sets.map((set) => viewTestSet(task, set)),
    tracks: viewTracks(task, sets),
    externalMetrics,
  };
}

/** Loads what a task's view has beside the task's row. */
export const taskContentsInVisit = oncePerVisit((services, slug: string) =>
  Promise.all([testSetsInVisit(services, slug), describeExtras(services, eq(tasks.slug, slug))]),
);

async function readTask(services: Services, task: LoadedTask): Promise<TaskView> {
  const [sets, extrasOf] = await taskContentsInVisit(services, task.slug);
  return viewTask(task, sets, extrasOf(task));
}

function requireSpelling(name: string, imported: string[]): void {
  const meant = imported.includes(name) ? undefined : imported.find((other) => nameKey(other) === nameKey(name));
  if (meant) throw new ApiError(422, "unknown_condition", `There is no condition "${name}". Write it as "${meant}".`);
}

/**
 * Dates under a misspelt name would apply to nothing, and the condition that was meant would hand out its terms early.
 */
function requireConditionNames({ conditions }: Pick<Dates, "conditions">, imported: string[]): void {
  for (const [index, { name }] of conditions.entries()) {
    requireSpelling(name, imported);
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
      const [all, sets, extrasOf] = await Promise.all([
        loadTasks(db),
        loadTestSets(db),
        describeExtras(c.var.services),
      ]);
      const setsByTask = Map.groupBy(sets, ({ taskId }) => taskId);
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
      const given = c.req.valid("json");
      const conditionDescriptions = mergeDescriptions([], given.conditionDescriptions ?? []);
      const task = { ...given, conditionDescriptions, id: newId(), createdAt: Date.now() };
      await requireCanRank(c.var.services, task.metric);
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
    async (c) => c.json(await readTask(c.var.services, c.var.task), 200),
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
      const { confirmed, conditionDescriptions: described, ...given } = c.req.valid("json");
      const moved = given.closesAt === undefined ? {} : { conditions: withDeadline(before, given.closesAt) };
      const sentences = described && {
        conditionDescriptions: mergeDescriptions(before.conditionDescriptions, described),
      };
      const changes = { ...moved, ...given, ...sentences };
      const task = { ...before, ...changes };
      if (task.slug !== before.slug) {
        throw new ApiError(
          422,
          "slug_fixed",
          "A task keeps its slug, since its URLs get cited. Change its title instead.",
        );
      }
      await requireCanRank(services, given.metric, before);
      requireOrderedDates(task);
      const imported = given.conditions || described ? (await testSetsOf(db, task)).flatMap(conditionsOf) : [];
      if (given.conditions) requireConditionNames(task, imported);
      for (const { name, description } of described ?? []) if (description) requireSpelling(name, imported);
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
      return c.json(await readTask(services, task), 200);
    },
  );

const LOG_PAGE = 200;

export const logRoutes = router().openapi(
  createRoute({
    method: "get",
    path: `${TASK}/log`,
    summary: `Read what the organisers did, newest first, ${LOG_PAGE} entries at a time`,
    middleware: [forOrganisers],
    request: {
      params: TaskPath,
      query: z.object({ before: z.coerce.number().int().optional().describe("An entry's id.") }),
    },
    responses: { 200: json(z.object({ entries: z.array(LogEntryView) }), "The log"), ...REFUSALS },
  }),
  async (c) => {
    const { before } = c.req.valid("query");
    const rows = await c.var.services.db
      .select()
      .from(logEntries)
      .where(and(eq(logEntries.taskId, c.var.task.id), before === undefined ? undefined : lt(logEntries.id, before)))
      .orderBy(desc(logEntries.id))
      .limit(LOG_PAGE);
    return c.json({ entries: rows.map(({ taskId, at, ...entry }) => ({ ...entry, at: toTime(at) })) }, 200);
  },
);
