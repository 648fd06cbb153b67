/** The organiser's routes for declaring external metrics, and then the routes that an external scorer calls. */

import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { formatLangs } from "../../../core/language/codes.ts";
import {
  ExternalMetricView,
  Lease,
  LeaseExpiry,
  LeasePath,
  MetricPath,
  NewExternalMetric,
  ScorerToken,
  ScorerView,
  ScoresReceipt,
  SegmentScores,
  TokenRequest,
} from "../../../schema/api/external-metrics.ts";
import { SetPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { langsOf } from "../../../schema/tables/test-sets.ts";
import { newScorerToken } from "../../model/actors.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers, forScorers, requireScorer } from "../../model/policy.ts";
import { limitBody, smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, SET } from "../../model/router.ts";
import type { Database } from "../../platform/database.ts";
import { newId } from "../../platform/ids.ts";
import { MB } from "../../platform/upload-gate.ts";
import { changeBoards } from "../boards/refresh.ts";
import {
  declaredFor,
  deleteMetrics,
  describeMetric,
  requireDeclarable,
  requireDeclared,
  requireReferences,
} from "./declarations.ts";
import { acceptScores, giveBack, progressOf, renewLease, takeLease } from "./jobs.ts";

const METRICS = `${SET}/external-metrics` as const;

async function viewMetric(db: Database, metric: ExternalMetric): Promise<ExternalMetricView> {
  return {
    ...describeMetric(metric),
    signature: metric.signature,
    expiresAt: toTime(metric.tokenExpiresAt),
    progress: await progressOf(db, metric),
  };
}

async function setToken(
  c: ApiContext,
  id: string,
  stored: Pick<ExternalMetric, "tokenHash" | "tokenExpiresAt">,
  action: string,
): Promise<void> {
  const { services, set } = c.var;
  const { db } = services;
  const metric = await requireDeclared(db, set, id);
  await db.batch([
    db.update(externalMetrics).set(stored).where(eq(externalMetrics.id, metric.id)),
    ...logged(c, action, { testSet: set.slug, metric: id }),
  ]);
}

export const externalMetricRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: METRICS,
      summary: "List a test set's external metrics, with their progress",
      middleware: [forOrganisers],
      request: { params: SetPath },
      responses: { 200: json(z.object({ metrics: z.array(ExternalMetricView) }), "The metrics"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const declared = await declaredFor(db, c.var.set);
      return c.json({ metrics: await Promise.all(declared.map((metric) => viewMetric(db, metric))) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: METRICS,
      summary: "Declare an external metric, and get the token for its scorer",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(NewExternalMetric) },
      responses: { 201: json(ExternalMetricView.extend(ScorerToken.shape), "The metric"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const { db } = services;
      const wanted = c.req.valid("json");
      await requireDeclarable(db, set, wanted);
      const { id: slug, expiresAt, needsReferences, ...definition } = wanted;
      if (needsReferences) await requireReferences(services, set);
      const { shown, stored } = await newScorerToken(expiresAt);
      const place = { testSetId: set.id, taskMetricId: null, readsTerms: false };
      const metric = { ...definition, ...stored, ...place, id: newId(), slug, createdAt: Date.now() };
      await changeBoards(services, task, [
        db.insert(externalMetrics).values(metric),
        ...logged(c, "external_metric.declare", { testSet: set.slug, metric: slug, ...definition }),
      ]).catch(async (error) => {
        // If two declarations race, the second breaks the unique index. Check again, to give the proper refusal.
        await requireDeclarable(db, set, wanted);
        throw error;
      });
      return c.json({ ...(await viewMetric(db, metric)), ...shown }, 201);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${METRICS}/{id}/token`,
      summary: "Replace the token of an external metric's scorer",
      middleware: [forOrganisers, smallBody],
      request: { params: MetricPath, body: { ...jsonBody(TokenRequest), required: false } },
      responses: { 200: json(ScorerToken, "The new token"), ...REFUSALS },
    }),
    async (c) => {
      const { shown, stored } = await newScorerToken(c.req.valid("json").expiresAt);
      await setToken(c, c.req.valid("param").id, stored, "external_metric.replace_token");
      return c.json(shown, 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${METRICS}/{id}/token`,
      summary: "Revoke the token of an external metric's scorer; the values stay",
      middleware: [forOrganisers],
      request: { params: MetricPath },
      responses: { 204: { description: "Revoked" }, ...REFUSALS },
    }),
    async (c) => {
      const revoked = { tokenHash: null, tokenExpiresAt: null };
      await setToken(c, c.req.valid("param").id, revoked, "external_metric.revoke_token");
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${METRICS}/{id}`,
      summary: "Delete an external metric with its values; publications keep theirs",
      middleware: [forOrganisers],
      request: { params: MetricPath },
      responses: { 204: { description: "Deleted" }, ...REFUSALS },
    }),
    async (c) => {
      const { services, task, set } = c.var;
      const { id, slug } = await requireDeclared(services.db, set, c.req.valid("param").id);
      await changeBoards(services, task, [
        ...deleteMetrics(services.db, eq(externalMetrics.id, id)),
        ...logged(c, "external_metric.delete", { testSet: set.slug, metric: slug }),
      ]);
      return c.body(null, 204);
    },
  );

export const externalScorerRoutes = router()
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
        langs: formatLangs(langsOf(set)),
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
