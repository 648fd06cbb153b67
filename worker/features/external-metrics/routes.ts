/** The organiser's routes for external metrics. Each exists twice: for a task's metrics, and for a test set's own. */

import { createRoute, z } from "@hono/zod-openapi";
import {
  ExternalMetricView,
  MetricPath,
  NewExternalMetric,
  NewTaskMetric,
  ScorerToken,
  TaskMetricPath,
  TokenRequest,
} from "../../../schema/api/external-metrics.ts";
import { SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { json, jsonBody, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { requireDeclared } from "../../model/tracks.ts";
import { ApiError } from "../../platform/errors.ts";
import { declare, listMetrics, remove, replaceToken, requireDeclaration, revokeToken } from "./managing.ts";

const OF_TASK = `${TASK}/external-metrics` as const;
const OF_SET = `${SET}/external-metrics` as const;

const LISTED = { 200: json(z.object({ metrics: z.array(ExternalMetricView) }), "The metrics"), ...REFUSALS };
const DECLARED = { 201: json(ExternalMetricView.extend(ScorerToken.shape), "The metric"), ...REFUSALS };
const REPLACED = { 200: json(ScorerToken, "The new token"), ...REFUSALS };
const REVOKED = { 204: { description: "Revoked" }, ...REFUSALS };
const DELETED = { 204: { description: "Deleted" }, ...REFUSALS };
const TOKEN_REQUEST = { ...jsonBody(TokenRequest), required: false };

export const taskMetricRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: OF_TASK,
      summary: "List the external metrics of a task and of its test sets, with their progress",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: LISTED,
    }),
    async (c) => c.json({ metrics: await listMetrics(c) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: OF_TASK,
      summary: "Declare an external metric for all test sets of a task or a track, and get the token for its scorer",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(NewTaskMetric) },
      responses: DECLARED,
    }),
    async (c) => {
      const { track, ...wanted } = c.req.valid("json");
      if (track !== null) requireDeclared(c.var.task, track);
      return c.json(await declare(c, { track }, wanted), 201);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${OF_TASK}/{id}/token`,
      summary: "Replace the token of a task's external metric",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskMetricPath, body: TOKEN_REQUEST },
      responses: REPLACED,
    }),
    async (c) => {
      const declaration = await requireDeclaration(c, c.req.valid("param").id);
      return c.json(await replaceToken(c, declaration, c.req.valid("json").expiresAt), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${OF_TASK}/{id}/token`,
      summary: "Revoke the token of a task's external metric; the values stay",
      middleware: [forOrganisers],
      request: { params: TaskMetricPath },
      responses: REVOKED,
    }),
    async (c) => {
      await revokeToken(c, await requireDeclaration(c, c.req.valid("param").id));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${OF_TASK}/{id}`,
      summary: "Delete a task's external metric with its values; publications keep theirs",
      middleware: [forOrganisers],
      request: { params: TaskMetricPath },
      responses: DELETED,
    }),
    async (c) => {
      await remove(c, await requireDeclaration(c, c.req.valid("param").id));
      return c.body(null, 204);
    },
  );

export const testSetMetricRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: OF_SET,
      summary: "List the external metrics that score a test set, with their progress on it",
      middleware: [forOrganisers],
      request: { params: SetPath },
      responses: LISTED,
    }),
    async (c) => c.json({ metrics: await listMetrics(c, c.var.set) }, 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: OF_SET,
      summary: "Declare an external metric for one test set, and get the token for its scorer",
      middleware: [forOrganisers, smallBody],
      request: { params: SetPath, body: jsonBody(NewExternalMetric) },
      responses: DECLARED,
    }),
    async (c) => {
      const { set } = c.var;
      const wanted = c.req.valid("json");
      // No version can take a test set's references away, so the need of them is checked once, and is not stored.
      if (wanted.needsReferences && !set.hasReferences) {
        const cure =
          "If the metric needs none, say so in its declaration (--reference-free). Otherwise add references first.";
        throw new ApiError(422, "missing_reference", `"${set.slug}" has no references. ${cure}`);
      }
      return c.json(await declare(c, { set, track: null }, wanted), 201);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${OF_SET}/{id}/token`,
      summary: "Replace the token of a test set's own external metric",
      middleware: [forOrganisers, smallBody],
      request: { params: MetricPath, body: TOKEN_REQUEST },
      responses: REPLACED,
    }),
    async (c) => {
      const declaration = await requireDeclaration(c, c.req.valid("param").id, c.var.set);
      return c.json(await replaceToken(c, declaration, c.req.valid("json").expiresAt), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${OF_SET}/{id}/token`,
      summary: "Revoke the token of a test set's own external metric; the values stay",
      middleware: [forOrganisers],
      request: { params: MetricPath },
      responses: REVOKED,
    }),
    async (c) => {
      await revokeToken(c, await requireDeclaration(c, c.req.valid("param").id, c.var.set));
      return c.body(null, 204);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${OF_SET}/{id}`,
      summary: "Delete a test set's own external metric with its values; publications keep theirs",
      middleware: [forOrganisers],
      request: { params: MetricPath },
      responses: DELETED,
    }),
    async (c) => {
      await remove(c, await requireDeclaration(c, c.req.valid("param").id, c.var.set));
      return c.body(null, 204);
    },
  );
