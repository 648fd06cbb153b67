/** Who can call the API, and the tokens that they call it with. */

import { and, eq, isNull } from "drizzle-orm";
import { toTime } from "../../schema/api/instant.ts";
import {
  type ExternalMetric,
  externalMetrics,
  type TaskMetric,
  taskMetrics,
} from "../../schema/tables/external-metrics.ts";
import { type Task, type Team, tasks, tokens } from "../../schema/tables/tasks.ts";
import { type TestSetRow, testSets } from "../../schema/tables/test-sets.ts";
import type { Database, Statement } from "../platform/database.ts";
import { ApiError } from "../platform/errors.ts";
import { randomHex, sha256 } from "../platform/ids.ts";

/** The installation's organiser has no `taskId`, and reaches every task. */
export type Actor =
  | { role: "visitor" }
  | { role: "team"; name: string; taskId: string; taskSlug: string; team: Team }
  | { role: "organiser"; name: string; taskId: string | null; taskSlug: string | null }
  | ExternalScorer;

/** An external scorer's token opens the calls under /scorer, for one declared metric, and nothing else. */
export interface ExternalScorer {
  role: "scorer";
  metric: ExternalMetric | TaskMetric;
  task: Task;
  /** These are the test set or the track that the metric is declared for, if it is not for the whole task. */
  set?: TestSetRow;
  track: string | null;
}

/** The name of the installation's organiser. */
export const ADMINISTRATOR = "Administrator";

type TokenHolder = { teamId: string } | { organiserId: string };

/** Only the hash is stored. A token has 192 random bits, which nobody can guess, so the hash needs no salt. */
export async function mintToken(prefix: string): Promise<{ token: string; hash: string }> {
  const token = prefix + randomHex(24);
  return { token, hash: await sha256(token) };
}

export function revokeToken(db: Database, holder: TokenHolder): Statement {
  return db
    .delete(tokens)
    .where("teamId" in holder ? eq(tokens.teamId, holder.teamId) : eq(tokens.organiserId, holder.organiserId));
}

/** Gives a new token, and the statements that put it in place of the holder's old one. */
export async function issueToken(
  db: Database,
  holder: TokenHolder,
): Promise<{ token: string; statements: [Statement, Statement] }> {
  const { token, hash } = await mintToken("tb_");
  const row = { ...holder, hash, createdAt: Date.now() };
  return { token, statements: [revokeToken(db, holder), db.insert(tokens).values(row)] };
}

const SCORER_PREFIX = "tbs_";
const SCORER_TOKEN_MS = 30 * 24 * 60 * 60_000;

interface ScorerToken {
  shown: { token: string; expiresAt: string };
  stored: { tokenHash: string; tokenExpiresAt: number };
}

export async function newScorerToken(expiresAt = Date.now() + SCORER_TOKEN_MS): Promise<ScorerToken> {
  const { token, hash } = await mintToken(SCORER_PREFIX);
  return {
    shown: { token, expiresAt: toTime(expiresAt) },
    stored: { tokenHash: hash, tokenExpiresAt: expiresAt },
  };
}

async function findScorer(db: Database, hash: string): Promise<Omit<ExternalScorer, "role"> | undefined> {
  const declaredForTask = db
    .select({ metric: taskMetrics, task: tasks })
    .from(taskMetrics)
    .innerJoin(tasks, eq(tasks.id, taskMetrics.taskId))
    .where(and(eq(taskMetrics.tokenHash, hash), isNull(tasks.restoring)))
    .get();
  const declaredForSet = db
    .select({ metric: externalMetrics, set: testSets, task: tasks })
    .from(externalMetrics)
    .innerJoin(testSets, eq(testSets.id, externalMetrics.testSetId))
    .innerJoin(tasks, eq(tasks.id, testSets.taskId))
    .where(and(eq(externalMetrics.tokenHash, hash), isNull(tasks.restoring)))
    .get();
  const [ofTask, ofSet] = await Promise.all([declaredForTask, declaredForSet]);
  if (ofTask) return { ...ofTask, track: ofTask.metric.track };
  return ofSet && { ...ofSet, track: null };
}

export async function scorerWith(db: Database, token: string): Promise<ExternalScorer | undefined> {
  if (!token.startsWith(SCORER_PREFIX)) return undefined;
  const found = await findScorer(db, await sha256(token));
  if (!found) return undefined;
  const expiresAt = found.metric.tokenExpiresAt ?? 0;
  if (expiresAt > Date.now()) return { role: "scorer", ...found };
  const cure = "The task's organiser can issue a new one.";
  throw new ApiError(401, "token_expired", `The token expired at ${toTime(expiresAt)}. ${cure}`);
}
