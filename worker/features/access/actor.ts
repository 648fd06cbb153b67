import { eq } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { getCookie } from "hono/cookie";
import { timingSafeEqual } from "hono/utils/buffer";
import { organisers, type Team, teams, tokens } from "../../../schema/tables/tasks.ts";
import { ApiError } from "../../platform/http/problems.ts";
import type { ApiContext, ApiEnv } from "../../platform/http/router.ts";
import { sha256 } from "../../platform/storage/ids.ts";
import { type OutsideScorer, scorerWith } from "./scorers.ts";

/** Who is calling. The installation's organiser has no `taskId`, and reaches every task. */
export type Actor =
  | { role: "visitor" }
  | { role: "team"; name: string; taskId: string; team: Team }
  | { role: "organiser"; name: string; taskId: string | null }
  | OutsideScorer;

/** The name of the installation's organiser. */
export const ADMINISTRATOR = "Administrator";

export const SESSION_COOKIE = "termboard_token";

async function holderOf(c: ApiContext, token: string): Promise<Actor | undefined> {
  const adminToken = c.env.ADMIN_TOKEN?.trim();
  if (adminToken && (await timingSafeEqual(adminToken, token))) {
    return { role: "organiser", name: ADMINISTRATOR, taskId: null };
  }
  const { team, organiser } =
    (await c.var.services.db
      .select({ team: teams, organiser: organisers })
      .from(tokens)
      .leftJoin(teams, eq(teams.id, tokens.teamId))
      .leftJoin(organisers, eq(organisers.id, tokens.organiserId))
      .where(eq(tokens.hash, await sha256(token)))
      .get()) ?? {};
  if (team) return { role: "team", name: team.name, taskId: team.taskId, team };
  if (organiser && adminToken) return { role: "organiser", name: organiser.name, taskId: organiser.taskId };
  return undefined;
}

export async function requireHolderOf(c: ApiContext, token: string): Promise<Actor> {
  const actor = await holderOf(c, token);
  if (actor) return actor;
  const hint = c.env.ADMIN_TOKEN?.trim()
    ? "It may have been replaced or revoked; the task's organiser can issue a new one."
    : "This server refuses all organisers until it has a token for them: run `wrangler secret put ADMIN_TOKEN`.";
  throw new ApiError(401, "invalid_token", `The token is not known here. ${hint}`);
}

/** A browser adds the cookie to requests that other sites make, too. */
export function requireOwnOrigin(c: ApiContext): void {
  if (c.req.header("Origin") === new URL(c.req.url).origin) return;
  throw new ApiError(403, "foreign_origin", "A write by cookie must come from this site. Scripts send a Bearer token.");
}

async function identify(c: ApiContext): Promise<Actor> {
  const authorization = c.req.header("Authorization");
  if (authorization) {
    const token = authorization.replace(/^Bearer\s+/i, "");
    return (await scorerWith(c.var.services.db, token)) ?? requireHolderOf(c, token);
  }
  const cookie = getCookie(c, SESSION_COOKIE);
  if (!cookie) return { role: "visitor" };
  if (!["GET", "HEAD"].includes(c.req.method)) requireOwnOrigin(c);
  // A cookie that no longer works must not lock its browser out of the public pages.
  return (await holderOf(c, cookie)) ?? { role: "visitor" };
}

export const authenticate: MiddlewareHandler<ApiEnv> = async (c, next) => {
  c.set("actor", await identify(c));
  await next();
};
