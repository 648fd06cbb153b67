/** The organiser's routes for declaring external metrics, and then the routes that an external scorer calls. */

import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { nameOfReach } from "../../../core/reports/external-metrics.ts";
import {
  ExternalMetricView,
  Lease,
  LeaseExpiry,
  LeasePath,
  MetricPath,
  NewExternalMetric,
  NewTaskMetric,
  ScorerToken,
  ScorerView,
  ScoresReceipt,
  SegmentScores,
  TaskMetricPath,
  TokenRequest,
} from "../../../schema/api/external-metrics.ts";
import { SetPath, TaskPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalMetrics, taskMetrics } from "../../../schema/tables/external-metrics.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import { newScorerToken } from "../../model/actors.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers, forScorers, requireScorer } from "../../model/policy.ts";
import { limitBody, smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, SET, TASK } from "../../model/router.ts";
import { directionOf, requireDeclared } from "../../model/tracks.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
import { MB } from "../../platform/upload-gate.ts";
import { changeBoards } from "../boards/refresh.ts";
import {
  copyTaskMetrics,
  type Declaration,
  declarationsOf,
  deleteMetrics,
  describeMetric,
  isUnder,
  type Reach,
  reaches,
  requireDeclarable,
  requireUnofficial,
  slugsOf,
} from "./declarations.ts";
import { acceptScores, type Coverage, giveBack, loadCoverage, renewLease, takeLease } from "./jobs.ts";
import { writeLease } from "./lease-texts.ts";

function viewMetric({ metric, set, track }: Declaration, coverage: Coverage): ExternalMetricView {
  return {
    ...describeMetric(metric),
    signature: metric.signature,
    testSet: set?.slug ?? null,
    track,
    expiresAt: toTime(metric.tokenExpiresAt),
    ...coverage,
  };
}

/** Lists a task's declarations, or those that score one test set, with their progress on it alone. */
async function listMetrics({ var: { services, task } }: ApiContext, set?: TestSetRow): Promise<ExternalMetricView[]> {
  const [declared, coverageOf] = await Promise.all([
    declarationsOf(services.db, task),
    loadCoverage(services.db, set ? eq(testSets.id, set.id) : eq(testSets.taskId, task.id)),
  ]);
  const all = declared.map((each) => viewMetric(each, coverageOf(each.metric)));
  return set ? all.filter((metric) => metric.testSets.length > 0) : all;
}

const inLog = ({ set, track }: Reach, metric: string): Record<string, unknown> => ({
  testSet: set?.slug,
  track: track ?? undefined,
  metric,
});

async function declare(
  c: ApiContext,
  reach: Reach,
  wanted: NewExternalMetric,
): Promise<ExternalMetricView & z.infer<typeof ScorerToken>> {
  const { services, task } = c.var;
  const { db } = services;
  await requireDeclarable(db, task, reach, wanted);
  const { id: slug, expiresAt, needsReferences, ...definition } = wanted;
  const { shown, stored } = await newScorerToken(expiresAt);
  const row = { ...definition, ...stored, id: newId(), slug, createdAt: Date.now() };
  const metric = reach.set
    ? { ...row, testSetId: reach.set.id, taskMetricId: null, readsTerms: row.kind === "term" }
    : { ...row, taskId: task.id, track: reach.track, needsReferences };
  await changeBoards(services, task, [
    "testSetId" in metric ? db.insert(externalMetrics).values(metric) : db.insert(taskMetrics).values(metric),
    ...copyTaskMetrics(db, task.id),
    ...logged(c, "external_metric.declare", { ...inLog(reach, slug), ...definition }),
  ]).catch(async (error) => {
    // If two declarations race, the second breaks the unique index. Check again, to give the proper refusal.
    await requireDeclarable(db, task, reach, wanted);
    throw error;
  });
  const coverageOf = await loadCoverage(db, isUnder(metric));
  return { ...viewMetric({ ...reach, metric }, coverageOf(metric)), ...shown };
}

/** Finds the declaration that a path names: a test set's own, or with no `set` the task's. */
async function requireDeclaration(c: ApiContext, id: string, set?: TestSetRow): Promise<Declaration> {
  const { services, task } = c.var;
  const namesakes = (await declarationsOf(services.db, task)).filter(({ metric }) => metric.slug === id);
  const found = namesakes.find((each) => each.set?.id === set?.id);
  if (found) return found;
  const other = namesakes.find((each) => !set || reaches(each, set));
  if (!other) throw notFound(`external metric "${id}" for this ${set ? "test set" : "task"}`);
  const cure = set ? "Leave out the test set." : "Name the test set.";
  throw new ApiError(409, "declared_elsewhere", `"${id}" is declared for ${nameOfReach(slugsOf(other))}. ${cure}`);
}

async function setToken(
  c: ApiContext,
  declaration: Declaration,
  stored: Pick<ExternalMetric, "tokenHash" | "tokenExpiresAt">,
  action: string,
): Promise<void> {
  const { db } = c.var.services;
  const { metric, set } = declaration;
  const table = set ? externalMetrics : taskMetrics;
  await db.batch([
    db.update(table).set(stored).where(eq(table.id, metric.id)),
    ...logged(c, action, inLog(declaration, metric.slug)),
  ]);
}

async function replaceToken(
  c: ApiContext,
  declaration: Declaration,
  expiresAt: number | undefined,
): Promise<z.infer<typeof ScorerToken>> {
  const { shown, stored } = await newScorerToken(expiresAt);
  await setToken(c, declaration, stored, "external_metric.replace_token");
  return shown;
}

function revokeToken(c: ApiContext, declaration: Declaration): Promise<void> {
  return setToken(c, declaration, { tokenHash: null, tokenExpiresAt: null }, "external_metric.revoke_token");
}

async function remove(c: ApiContext, declaration: Declaration): Promise<void> {
  const { services, task } = c.var;
  const { db } = services;
  const { metric } = declaration;
  requireUnofficial(task, metric.slug);
  await changeBoards(services, task, [
    ...deleteMetrics(db, isUnder(metric)),
    db.delete(taskMetrics).where(eq(taskMetrics.id, metric.id)),
    ...logged(c, "external_metric.delete", inLog(declaration, metric.slug)),
  ]);
}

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
