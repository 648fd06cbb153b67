import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import {
  ExternalMetricView,
  MetricPath,
  NewExternalMetric,
  ScorerToken,
  TokenRequest,
} from "../../../schema/api/external-metrics.ts";
import { SetPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { newScorerToken } from "../../model/actors.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, SET } from "../../model/router.ts";
import type { Database } from "../../platform/database.ts";
import { newId } from "../../platform/ids.ts";
import { changeBoards } from "../boards/refresh.ts";
import { declaredFor, deleteMetrics, describeMetric, requireDeclarable, requireDeclared } from "./declarations.ts";
import { progressOf } from "./workload.ts";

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
      const { id: slug, expiresAt, ...definition } = wanted;
      const { shown, stored } = await newScorerToken(expiresAt);
      const metric = { ...definition, ...stored, id: newId(), testSetId: set.id, slug, createdAt: Date.now() };
      await changeBoards(services, task, [
        db.insert(externalMetrics).values(metric),
        ...logged(c, "external_metric.declare", { testSet: set.slug, metric: slug, ...definition }),
      ]).catch(async (error) => {
        // Of two declarations that race, the second breaks the unique index.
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
