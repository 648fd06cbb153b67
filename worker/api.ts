import { createRoute, z } from "@hono/zod-openapi";
import { authenticate } from "./access/actor.ts";
import { organiserRoutes } from "./access/organiser-routes.ts";
import { sessionRoutes } from "./access/session-routes.ts";
import { analysisRoutes } from "./analysis/routes.ts";
import { backupRoutes } from "./backup/backup-routes.ts";
import { restoreRoutes } from "./backup/restore-routes.ts";
import { comparisonRoutes } from "./boards/comparison-routes.ts";
import { boardRoutes } from "./boards/routes.ts";
import { campaignResultRoutes } from "./campaign-results/routes.ts";
import { raterRoutes } from "./campaigns/rater-routes.ts";
import { ratingRoutes } from "./campaigns/rating-routes.ts";
import { campaignRoutes } from "./campaigns/routes.ts";
import { externalMetricRoutes } from "./external-metrics/metric-routes.ts";
import { scorerRoutes } from "./external-metrics/scorer-routes.ts";
import { notFound, problemResponse } from "./http/problems.ts";
import { json, router } from "./http/router.ts";
import { publicationRoutes } from "./publications/routes.ts";
import { scoringRoutes } from "./scoring/routes.ts";
import { servicesOf } from "./services.ts";
import { inSubmission } from "./submissions/in-submission.ts";
import { submissionRoutes } from "./submissions/routes.ts";
import { uploadRoutes } from "./submissions/upload-routes.ts";
import { zipRoutes } from "./submissions/zip-routes.ts";
import { logRoutes } from "./tasks/log-routes.ts";
import { inTask } from "./tasks/lookup.ts";
import { taskRoutes } from "./tasks/routes.ts";
import { joiningRoutes } from "./teams/joining-routes.ts";
import { teamRoutes } from "./teams/routes.ts";
import { bankRoutes } from "./term-banks/bank-routes.ts";
import { candidateRoutes } from "./term-banks/candidate-routes.ts";
import { conceptRoutes } from "./term-banks/concept-routes.ts";
import { inTestSet } from "./test-sets/lookup.ts";
import { testSetRoutes } from "./test-sets/routes.ts";
import { textRoutes } from "./test-sets/text-routes.ts";
import { variantRoutes } from "./variants/routes.ts";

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
  .route("/", logRoutes)
  .route("/", organiserRoutes)
  .route("/", joiningRoutes)
  .route("/", teamRoutes)
  .route("/", testSetRoutes)
  .route("/", textRoutes)
  .route("/", uploadRoutes)
  .route("/", zipRoutes)
  .route("/", submissionRoutes)
  .route("/", scoringRoutes)
  .route("/", boardRoutes)
  .route("/", comparisonRoutes)
  .route("/", analysisRoutes)
  .route("/", bankRoutes)
  .route("/", candidateRoutes)
  .route("/", conceptRoutes)
  .route("/", variantRoutes)
  .route("/", externalMetricRoutes)
  .route("/", scorerRoutes)
  .route("/", campaignRoutes)
  .route("/", raterRoutes)
  .route("/", ratingRoutes)
  .route("/", campaignResultRoutes)
  .route("/", publicationRoutes)
  .route("/", backupRoutes)
  .route("/", restoreRoutes);

export type Api = typeof api;
