import { createRoute, z } from "@hono/zod-openapi";
import { eq } from "drizzle-orm";
import { deleteCookie, setCookie } from "hono/cookie";
import { Identity } from "../../../schema/api/teams.ts";
import { tasks } from "../../../schema/tables/tasks.ts";
import { smallBody } from "../../platform/http/bodies.ts";
import { rateLimit } from "../../platform/http/rate-limit.ts";
import { json, jsonBody, REFUSALS, router } from "../../platform/http/router.ts";
import type { Database } from "../../platform/storage/database.ts";
import { type Actor, requireHolderOf, requireOwnOrigin, SESSION_COOKIE } from "./actor.ts";

const SESSION_SECONDS = 30 * 24 * 60 * 60;

async function identityOf(db: Database, actor: Actor): Promise<Identity> {
  if (actor.role === "visitor" || actor.role === "scorer") return { role: "visitor", name: null, task: null };
  const task = actor.taskId ? await db.select().from(tasks).where(eq(tasks.id, actor.taskId)).get() : undefined;
  return { role: actor.role, name: actor.name, task: task?.slug ?? null };
}

export const sessionRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: "/session",
      summary: "Who the caller is",
      responses: { 200: json(Identity, "The caller"), ...REFUSALS },
    }),
    async (c) => c.json(await identityOf(c.var.services.db, c.var.actor), 200),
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
      return c.json(await identityOf(c.var.services.db, actor), 200);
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
