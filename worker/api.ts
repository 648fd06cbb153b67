/** The REST API: the middleware that finds the caller and what a path names, and the routes of every feature. */

import { createRoute, z } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { authenticate, sessionRoutes } from "./features/access/authentication.ts";
import { organiserRoutes } from "./features/access/organiser-routes.ts";
import { analysisRoutes } from "./features/analysis/routes.ts";
import { backupRoutes, restoreRoutes } from "./features/backups/routes.ts";
import { boardRoutes } from "./features/boards/routes.ts";
import { comparisonRoutes } from "./features/comparisons/routes.ts";
import { trackComparisonRoutes } from "./features/comparisons/track-routes.ts";
import { taskMetricRoutes, testSetMetricRoutes } from "./features/external-metrics/routes.ts";
import { externalScorerRoutes } from "./features/external-metrics/scorer-routes.ts";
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
import { logRoutes, taskContentsInVisit, taskRoutes } from "./features/tasks/routes.ts";
import { joiningRoutes, teamRoutes } from "./features/teams/routes.ts";
import { termBankRoutes } from "./features/term-banks/routes.ts";
import { testSetRoutes } from "./features/test-sets/routes.ts";
import { trackRoutes } from "./features/tracks/routes.ts";
import { variantRoutes } from "./features/variants/routes.ts";
import { seesSubmission, visibilityOf } from "./model/policy.ts";
import { type ApiEnv, json, router } from "./model/router.ts";
import type { LoadedTask } from "./model/tasks.ts";
import { type LoadedTestSet, refuseTestSet } from "./model/test-sets.ts";
import { submissionInVisit, taskInVisit, testSetsInVisit } from "./model/visit.ts";
import { notFound, problemResponse } from "./platform/errors.ts";
import { servicesOf } from "./providers.ts";

/** A page needs all the task's test sets sooner or later, so they come with the task. */
async function taskAt({ env, req, var: { services } }: Context<ApiEnv, "/:task">): Promise<LoadedTask | undefined> {
  const slug = req.param("task");
  const [task] = await Promise.all([taskInVisit(services, slug), env.readingPage && testSetsInVisit(services, slug)]);
  return task;
}

/** A call that comes from no page loads only the test set that it names. */
function testSetsAt({ env, req, var: { services } }: Context<ApiEnv, "/:task/:set">): Promise<LoadedTestSet[]> {
  const { task, set } = req.param();
  return env.readingPage ? testSetsInVisit(services, task) : testSetsInVisit(services, task, set);
}

/** Starts a look-up, so that it goes to D1 in one batch with the caller's. A later step awaits it, and meets its error. */
function ahead<Path extends string>(
  lookUp: (c: Context<ApiEnv, Path>) => Promise<unknown>,
): MiddlewareHandler<ApiEnv, Path> {
  return (c, next) => {
    lookUp(c).catch(() => undefined);
    return next();
  };
}

const inTask: MiddlewareHandler<ApiEnv, "/:task"> = async (c, next) => {
  const task = await taskAt(c);
  if (!task) throw notFound(`task "${c.req.param("task")}"`);
  c.set("task", task);
  await next();
};

const inTestSet: MiddlewareHandler<ApiEnv, "/:task/:set"> = async (c, next) => {
  const slug = c.req.param("set");
  c.set("set", (await testSetsAt(c)).find((set) => set.slug === slug) ?? refuseTestSet(c.var.task, slug));
  await next();
};

const inSubmission: MiddlewareHandler<ApiEnv, "/:id"> = async (c, next) => {
  const found = await submissionInVisit(c.var.services, c.req.param("id"));
  if (!found || !seesSubmission(visibilityOf(c.var.actor, found.task, [found.set]), found)) {
    throw notFound("such submission");
  }
  c.set("task", found.task);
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
root.use("/tasks/:task/*", ahead(taskAt));
root.get(
  "/tasks/:task",
  ahead<"/:task">((c) => taskContentsInVisit(c.var.services, c.req.param("task"))),
);
root.use("/tasks/:task/testsets/:set/*", ahead(testSetsAt));
root.use(
  "/submissions/:id/*",
  ahead<"/:id">((c) => submissionInVisit(c.var.services, c.req.param("id"))),
);
root.use(authenticate);
root.use("/tasks/:task/*", inTask);
root.use("/tasks/:task/testsets/:set/*", inTestSet);
root.use("/submissions/:id/*", inSubmission);

root.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
/** Describing every route takes longer than any page does, and the text never changes. */
let openApiDocument: string | undefined;
root.get("/openapi.json", (c) => {
  openApiDocument ??= JSON.stringify(
    root.getOpenAPI31Document({
      openapi: "3.1.0",
      info: { title: "Termboard", version: "1", license: { name: "MIT" } },
      security: [{}, { token: [] }],
    }),
  );
  return c.body(openApiDocument, 200, { "Content-Type": "application/json" });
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
