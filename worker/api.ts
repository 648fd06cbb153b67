/** The REST API: the middleware that finds the caller and what a path names, and the routes of every feature. */

import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { tasks } from "../schema/tables/tasks.ts";
import { authenticate, sessionRoutes } from "./features/access/authentication.ts";
import { organiserRoutes } from "./features/access/organiser-routes.ts";
import { analysisRoutes } from "./features/analysis/routes.ts";
import { backupRoutes, restoreRoutes } from "./features/backups/routes.ts";
import { boardRoutes } from "./features/boards/routes.ts";
import { comparisonRoutes } from "./features/comparisons/routes.ts";
import { trackComparisonRoutes } from "./features/comparisons/track-routes.ts";
import { externalScorerRoutes, taskMetricRoutes, testSetMetricRoutes } from "./features/external-metrics/routes.ts";
import { findingsRoutes } from "./features/findings/routes.ts";
import { flagRoutes } from "./features/flags/routes.ts";
import { handoutRoutes } from "./features/handouts/routes.ts";
import { ratingRoutes } from "./features/human-evaluation/rating-routes.ts";
import { campaignResultRoutes } from "./features/human-evaluation/results-routes.ts";
import { campaignRoutes, raterLinkRoutes } from "./features/human-evaluation/routes.ts";
import { publicationRoutes } from "./features/publications/routes.ts";
import { scoringRoutes } from "./features/scoring/routes.ts";
import { sliceRoutes } from "./features/slices/routes.ts";
import { submissionRoutes } from "./features/submissions/routes.ts";
import { uploadRoutes } from "./features/submissions/upload-routes.ts";
import { logRoutes, taskRoutes } from "./features/tasks/routes.ts";
import { joiningRoutes, teamRoutes } from "./features/teams/routes.ts";
import { termBankRoutes } from "./features/term-banks/routes.ts";
import { testSetRoutes } from "./features/test-sets/routes.ts";
import { trackRoutes } from "./features/tracks/routes.ts";
import { variantRoutes } from "./features/variants/routes.ts";
import { seesSubmission, visibilityOf } from "./model/policy.ts";
import { type ApiEnv, json, router } from "./model/router.ts";
import { findSubmission } from "./model/submissions.ts";
import { findTask, type LoadedTask, loadTasks } from "./model/tasks.ts";
import { type LoadedTestSet, requireTestSet } from "./model/test-sets.ts";
import { notFound, problemResponse } from "./platform/errors.ts";
import { PageLookUps } from "./platform/page-look-ups.ts";
import { servicesOf } from "./providers.ts";

const foundTasks = new PageLookUps<LoadedTask>();
const foundTestSets = new PageLookUps<LoadedTestSet>();

const inTask: MiddlewareHandler<ApiEnv, "/:task"> = async (c, next) => {
  const slug = c.req.param("task");
  c.set("task", await foundTasks.find(c.env, slug, () => findTask(c.var.services.db, slug)));
  await next();
};

const inTestSet: MiddlewareHandler<ApiEnv, "/:set"> = async (c, next) => {
  const { services, task } = c.var;
  const slug = c.req.param("set");
  c.set("set", await foundTestSets.find(c.env, `${task.id} ${slug}`, () => requireTestSet(services.db, task, slug)));
  await next();
};

const inSubmission: MiddlewareHandler<ApiEnv, "/:id"> = async (c, next) => {
  const { db } = c.var.services;
  const found = await findSubmission(db, c.req.param("id"));
  const task = found && (await loadTasks(db, eq(tasks.id, found.set.taskId))).at(0);
  if (!task || !seesSubmission(visibilityOf(c.var.actor, task, [found.set]), found)) throw notFound("such submission");
  c.set("task", task);
  c.set("submission", found);
  await next();
};

const root = router().basePath("/api/v1");

root.onError(problemResponse);
root.notFound((c) => problemResponse(notFound(`${c.req.method} ${c.req.path}; see /api/v1/openapi.json`)));
root.use(async (c, next) => {
  c.set("services", servicesOf(c.env));
  await next();
  // Answers depend on who asks, so no shared cache may keep one.
  if (!c.res.headers.has("Cache-Control")) c.header("Cache-Control", "no-store");
  c.header("X-Content-Type-Options", "nosniff");
});
root.use(authenticate);
root.use("/tasks/:task/*", inTask);
root.use("/tasks/:task/testsets/:set/*", inTestSet);
root.use("/submissions/:id/*", inSubmission);

root.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
root.doc31("/openapi.json", {
  openapi: "3.1.0",
  info: { title: "Termboard", version: "1", license: { name: "MIT" } },
  security: [{}, { token: [] }],
});

export const api = root
  .openapi(
    createRoute({
      method: "get",
      path: "/health",
      summary: "Check that the server is up",
      responses: { 200: json(z.object({ status: z.literal("ok") }), "It is") },
    }),
    (c) => c.json({ status: "ok" as const }, 200),
  )
  .route("/", sessionRoutes)
  .route("/", taskRoutes)
  .route("/", trackRoutes)
  .route("/", logRoutes)
  .route("/", organiserRoutes)
  .route("/", joiningRoutes)
  .route("/", teamRoutes)
  .route("/", testSetRoutes)
  .route("/", handoutRoutes)
  .route("/", uploadRoutes)
  .route("/", submissionRoutes)
  .route("/", flagRoutes)
  .route("/", scoringRoutes)
  .route("/", boardRoutes)
  .route("/", comparisonRoutes)
  .route("/", trackComparisonRoutes)
  .route("/", findingsRoutes)
  .route("/", analysisRoutes)
  .route("/", sliceRoutes)
  .route("/", termBankRoutes)
  .route("/", variantRoutes)
  .route("/", taskMetricRoutes)
  .route("/", testSetMetricRoutes)
  .route("/", externalScorerRoutes)
  .route("/", campaignRoutes)
  .route("/", raterLinkRoutes)
  .route("/", ratingRoutes)
  .route("/", campaignResultRoutes)
  .route("/", publicationRoutes)
  .route("/", backupRoutes)
  .route("/", restoreRoutes);

export type Api = typeof api;
