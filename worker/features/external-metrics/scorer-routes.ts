import { createRoute } from "@hono/zod-openapi";
import { formatLangs } from "../../../core/language/codes.ts";
import {
  Lease,
  LeaseExpiry,
  LeasePath,
  ScorerView,
  ScoresReceipt,
  SegmentScores,
} from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { forScorers, requireScorer } from "../../model/policy.ts";
import { limitBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { MB } from "../../platform/upload-gate.ts";
import { acceptScores } from "./accept-scores.ts";
import { describeMetric } from "./declarations.ts";
import { giveBack, renewLease, takeLease } from "./leases.ts";
import { progressOf } from "./workload.ts";

export const scorerRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/scorer",
      summary: "See what a scorer's token is for, and how much is waiting",
      middleware: [forScorers],
      responses: { 200: json(ScorerView, "The metric and its test set"), ...REFUSALS },
    }),
    async (c) => {
      const { metric, set, task } = requireScorer(c.var.actor);
      const view: ScorerView = {
        task: task.slug,
        testSet: set.slug,
        langs: formatLangs({ source: set.sourceLang, target: set.targetLang }),
        segments: set.segments,
        metric: { ...describeMetric(metric), signature: metric.signature },
        expiresAt: toTime(metric.tokenExpiresAt),
        progress: await progressOf(c.var.services.db, metric),
      };
      return c.json(view, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/scorer/leases",
      summary: "Take the next submission that waits, for five minutes",
      middleware: [forScorers],
      responses: { 200: json(Lease, "Its texts"), 204: { description: "Nothing waits" }, ...REFUSALS },
    }),
    async (c) => {
      const lease = await takeLease(c.var.services, requireScorer(c.var.actor).metric);
      return lease ? c.json(lease, 200) : c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/scorer/leases/{lease}/renew",
      summary: "Keep a lease for five minutes from now",
      middleware: [forScorers],
      request: { params: LeasePath },
      responses: { 200: json(LeaseExpiry, "Its new end"), ...REFUSALS },
    }),
    async (c) => {
      const { metric } = requireScorer(c.var.actor);
      return c.json(await renewLease(c.var.services.db, metric, c.req.valid("param").lease), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/scorer/leases/{lease}",
      summary: "Give a lease back unscored",
      middleware: [forScorers],
      request: { params: LeasePath },
      responses: { 204: { description: "It is no longer held" }, ...REFUSALS },
    }),
    async (c) => {
      await giveBack(c.var.services.db, requireScorer(c.var.actor).metric, c.req.valid("param").lease);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/scorer/leases/{lease}/scores",
      summary: "Give a score for each segment of a lease",
      middleware: [forScorers, limitBody(2 * MB)],
      request: { params: LeasePath, body: jsonBody(SegmentScores) },
      responses: { 200: json(ScoresReceipt, "They are stored"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor } = c.var;
      const { lease } = c.req.valid("param");
      return c.json(await acceptScores(services, requireScorer(actor), lease, c.req.valid("json").scores), 200);
    },
  );
