/** Finds out who is calling, from a token in a header or in a cookie, and signs browsers in and out. */

import { createRoute, z } from "@hono/zod-openapi";
import { eq, sql } from "drizzle-orm";
import type { MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { timingSafeEqual } from "hono/utils/buffer";
import { Identity } from "../../../schema/api/access.ts";
import { organisers, tasks, teams, tokens } from "../../../schema/tables/tasks.ts";
import { type Actor, ADMINISTRATOR, scorerWith } from "../../model/actors.ts";
import { rateLimit, smallBody } from "../../model/request-limits.ts";
import { type ApiContext, type ApiEnv, json, jsonBody, REFUSALS, router } from "../../model/router.ts";
import { oncePerVisit } from "../../model/visit.ts";
import { ApiError } from "../../platform/errors.ts";
import { sha256 } from "../../platform/ids.ts";

export const SESSION_COOKIE = "termboard_token";

const storedHolderOf = oncePerVisit(async ({ db }, token: string) =>
  db
    .select({ team: teams, organiser: organisers, taskSlug: tasks.slug })
    .from(tokens)
    .leftJoin(teams, eq(teams.id, tokens.teamId))
    .leftJoin(organisers, eq(organisers.id, tokens.organiserId))
    .innerJoin(tasks, eq(tasks.id, sql`coalesce(${teams.taskId}, ${organisers.taskId})`))
    .where(eq(tokens.hash, await sha256(token)))
    .get(),
);

async function holderOf(c: ApiContext, token: string): Promise<Actor | undefined> {
  const adminToken = c.env.ADMIN_TOKEN?.trim();
  if (adminToken && (await timingSafeEqual(adminToken, token))) {
    return { role: "organiser", name: ADMINISTRATOR, taskId: null, taskSlug: null };
  }
  const stored = await storedHolderOf(c.var.services, token);
  if (!stored) return undefined;
  const { team, organiser, taskSlug } = stored;
  if (team) return { role: "team", name: team.name, taskId: team.taskId, taskSlug, team };
  if (organiser && adminToken) return { role: "organiser", name: organiser.name, taskId: organiser.taskId, taskSlug };
  return undefined;
}

async function requireHolderOf(c: ApiContext, token: string): Promise<Actor> {
  const actor = await holderOf(c, token);
  if (actor) return actor;
  const hint = c.env.ADMIN_TOKEN?.trim()
    ? "It may have been replaced or revoked; the task's organiser can issue a new one."
    : "This server refuses all organisers until it has a token for them: run `wrangler secret put ADMIN_TOKEN`.";
  throw new ApiError(401, "invalid_token", `The token is not known here. ${hint}`);
}

/** Refuses a write that another site made, since a browser adds the cookie to those too. */
function requireOwnOrigin(c: ApiContext): void {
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

const SESSION_SECONDS = 30 * 24 * 60 * 60;

function identityOf(actor: Actor): Identity {
  if (actor.role === "visitor" || actor.role === "scorer") return { role: "visitor", name: null, task: null };
  return { role: actor.role, name: actor.name, task: actor.taskSlug };
}

export const sessionRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/session",
      summary: "Who the caller is",
      responses: { 200: json(Identity, "The caller"), ...REFUSALS },
    }),
    (c) => c.json(identityOf(c.var.actor), 200),
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/session",
      summary: "Sign a browser in with a token",
      middleware: [rateLimit("SIGN_INS"), smallBody],
      request: { body: jsonBody(z.strictObject({ token: z.string().trim().max(1000) })) },
      responses: { 200: json(Identity, "Signed in, with a cookie"), ...REFUSALS },
    }),
    async (c) => {
      if (c.req.header("Origin")) requireOwnOrigin(c);
      const { token } = c.req.valid("json");
      const actor = await requireHolderOf(c, token);
      // The cookie holds the token itself, so revoking the token ends its sessions.
      const secure = new URL(c.req.url).protocol === "https:";
      setCookie(c, SESSION_COOKIE, token, { httpOnly: true, sameSite: "Lax", secure, maxAge: SESSION_SECONDS });
      return c.json(identityOf(actor), 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: "/session",
      summary: "Sign a browser out",
      responses: { 204: { description: "Signed out" }, ...REFUSALS },
    }),
    (c) => {
      deleteCookie(c, SESSION_COOKIE);
      return c.body(null, 204);
    },
  );
