/** An outside scorer's token opens the calls under /scorer, for one metric of one test set. Elsewhere it opens nothing. */

import { and, eq, isNull } from "drizzle-orm";
import { toTime } from "../../../schema/api/instant.ts";
import { type ExternalMetric, externalMetrics } from "../../../schema/tables/external-metrics.ts";
import { type Task, tasks } from "../../../schema/tables/tasks.ts";
import { type TestSetRow, testSets } from "../../../schema/tables/test-sets.ts";
import { ApiError } from "../../platform/http/problems.ts";
import type { Database } from "../../platform/storage/database.ts";
import { sha256 } from "../../platform/storage/ids.ts";
import { mintToken } from "./tokens.ts";

const PREFIX = "tbs_";
const LIFETIME_MS = 30 * 24 * 60 * 60_000;

export interface OutsideScorer {
  role: "scorer";
  metric: ExternalMetric;
  set: TestSetRow;
  task: Task;
}

interface NewToken {
  shown: { token: string; expiresAt: string };
  stored: { tokenHash: string; tokenExpiresAt: number };
}

export async function newScorerToken(expiresAt = Date.now() + LIFETIME_MS): Promise<NewToken> {
  const { token, hash } = await mintToken(PREFIX);
  return {
    shown: { token, expiresAt: toTime(expiresAt) },
    stored: { tokenHash: hash, tokenExpiresAt: expiresAt },
  };
}

export async function scorerWith(db: Database, token: string): Promise<OutsideScorer | undefined> {
  if (!token.startsWith(PREFIX)) return undefined;
  const found = await db
    .select({ metric: externalMetrics, set: testSets, task: tasks })
    .from(externalMetrics)
    .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
    .innerJoin(tasks, eq(tasks.id, testSets.taskId))
    .where(and(eq(externalMetrics.tokenHash, await sha256(token)), isNull(tasks.restoring)))
    .get();
  if (!found) return undefined;
  const expiresAt = found.metric.tokenExpiresAt ?? 0;
  if (expiresAt > Date.now()) return { role: "scorer", ...found };
  const cure = "The task's organiser can issue a new one.";
  throw new ApiError(401, "token_expired", `The token expired at ${toTime(expiresAt)}. ${cure}`);
}
