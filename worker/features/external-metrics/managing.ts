/** What an organiser does with external metrics: list, declare and remove them, and replace or revoke their tokens. */

import type { z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { nameOfReach } from "../../../core/reports/external-metrics.ts";
import type { ExternalMetricView, NewExternalMetric, ScorerToken } from "../../../schema/api/external-metrics.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalMetrics, taskMetrics } from "../../../schema/tables/external-metrics.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import { newScorerToken } from "../../model/actors.ts";
import { logged } from "../../model/log.ts";
import type { ApiContext } from "../../model/router.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";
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
import { type Coverage, loadCoverage } from "./jobs.ts";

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
export async function listMetrics(
  { var: { services, task } }: ApiContext,
  set?: TestSetRow,
): Promise<ExternalMetricView[]> {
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

export async function declare(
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
export async function requireDeclaration(c: ApiContext, id: string, set?: TestSetRow): Promise<Declaration> {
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

export async function replaceToken(
  c: ApiContext,
  declaration: Declaration,
  expiresAt: number | undefined,
): Promise<z.infer<typeof ScorerToken>> {
  const { shown, stored } = await newScorerToken(expiresAt);
  await setToken(c, declaration, stored, "external_metric.replace_token");
  return shown;
}

export function revokeToken(c: ApiContext, declaration: Declaration): Promise<void> {
  return setToken(c, declaration, { tokenHash: null, tokenExpiresAt: null }, "external_metric.revoke_token");
}

export async function remove(c: ApiContext, declaration: Declaration): Promise<void> {
  const { services, task } = c.var;
  const { db } = services;
  const { metric } = declaration;
  await requireUnofficial(db, task, declaration);
  await changeBoards(services, task, [
    ...deleteMetrics(db, isUnder(metric)),
    db.delete(taskMetrics).where(eq(taskMetrics.id, metric.id)),
    ...logged(c, "external_metric.delete", inLog(declaration, metric.slug)),
  ]);
}
