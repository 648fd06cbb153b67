/** The routes that an external scorer calls with its token. */

import { createRoute } from "@hono/zod-openapi";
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
import { directionOf } from "../../model/tracks.ts";
import { MB } from "../../platform/upload-gate.ts";
import { describeMetric, isUnder } from "./declarations.ts";
import { acceptScores, giveBack, loadCoverage, renewLease, takeLease } from "./jobs.ts";
import { writeLease } from "./lease-texts.ts";

export const externalScorerRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/scorer",
      summary: "See what a scorer's token is for, and how much is waiting",
      middleware: [forScorers],
      responses: { 200: json(ScorerView, "The metric and its test sets"), ...REFUSALS },
    }),
    async (c) => {
      const { metric, set, track, task } = requireScorer(c.var.actor);
      const coverageOf = await loadCoverage(c.var.services.db, isUnder(metric));
      const view: ScorerView = {
        task: task.slug,
        testSet: set?.slug ?? null,
        track,
        langs: set ? directionOf(set) : null,
        segments: set?.segments ?? null,
        metric: { ...describeMetric(metric), signature: metric.signature },
        expiresAt: toTime(metric.tokenExpiresAt),
        ...coverageOf(metric),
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
      const { services, actor } = c.var;
      const leased = await takeLease(services.db, requireScorer(actor));
      if (!leased) return c.body(null, 204);
      return c.newResponse(await writeLease(services, leased), 200, { "Content-Type": "application/json" });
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
      const scorer = requireScorer(c.var.actor);
      return c.json(await renewLease(c.var.services.db, scorer, c.req.valid("param").lease), 200);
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
      await giveBack(c.var.services.db, requireScorer(c.var.actor), c.req.valid("param").lease);
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "put",
      path: "/scorer/leases/{lease}/scores",
      summary: "Give a score for each segment of a lease",
      middleware: [forScorers, limitBody(4 * MB)],
      request: { params: LeasePath, body: jsonBody(SegmentScores) },
      responses: { 200: json(ScoresReceipt, "They are stored"), ...REFUSALS },
    }),
    async (c) => {
      const { services, actor } = c.var;
      const { lease } = c.req.valid("param");
      return c.json(await acceptScores(services, requireScorer(actor), lease, c.req.valid("json").scores), 200);
    },
  );
