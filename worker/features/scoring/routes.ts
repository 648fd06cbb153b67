import { createRoute, z } from "@hono/zod-openapi";
import { METRICS } from "../../../core/metrics/registry.ts";
import { Reason, TaskPath } from "../../../schema/api/fields.ts";
import { ScoringProgress } from "../../../schema/api/submissions.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { renewEditions } from "./editions.ts";
import { scoringProgress } from "./progress.ts";

const MetricView = z
  .object({
    id: z.string(),
    name: z.string(),
    kind: z.enum(["generic", "term"]),
    higherIsBetter: z.boolean(),
    canRank: z.boolean(),
    summary: z.string(),
  })
  .openapi("Metric");

export const scoringRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/metrics",
      summary: "List the metrics",
      responses: { 200: json(z.object({ metrics: z.array(MetricView) }), "The metrics"), ...REFUSALS },
    }),
    (c) => c.json({ metrics: METRICS.map((metric) => MetricView.parse(metric)) }, 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/scoring`,
      summary: "See how far scoring is, and what failed",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(ScoringProgress, "The progress"), ...REFUSALS },
    }),
    async (c) => c.json(await scoringProgress(c.var.services.db, c.var.task), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/rescore`,
      summary: "Re-score the closed test sets that have a newer version, or newer metrics",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(z.strictObject({ label: Reason.describe("Shown on the boards.") })) },
      responses: {
        202: json(z.object({ testSets: z.array(z.string()) }), "Those that are being re-scored"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { label } = c.req.valid("json");
      const testSets = await renewEditions(c.var.services, c.var.task, {
        label,
        log: ({ slug }) => logged(c, "test_set.rescore", { testSet: slug, label }),
      });
      return c.json({ testSets }, 202);
    },
  );
