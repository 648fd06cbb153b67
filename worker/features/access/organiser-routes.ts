/**
 * The named organisers of a task. Only the installation's organiser makes their tokens, so that none of them can act
 * under another's name.
 */

import { createRoute, z } from "@hono/zod-openapi";
import { and, eq } from "drizzle-orm";
import { OrganiserView, Token } from "../../../schema/api/access.ts";
import { Name, TaskPath } from "../../../schema/api/fields.ts";
import { type Organiser, organisers } from "../../../schema/tables/tasks.ts";
import { ADMINISTRATOR, issueToken, revokeToken } from "../../model/actors.ts";
import { logged } from "../../model/log.ts";
import { forAdministrator, forOrganisers } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { nameKey } from "../../model/teams.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { newId } from "../../platform/ids.ts";

const OrganiserPath = TaskPath.extend({ id: z.string() });

async function findOrganiser(c: ApiContext, id: string): Promise<Organiser> {
  const found = await c.var.services.db
    .select()
    .from(organisers)
    .where(and(eq(organisers.taskId, c.var.task.id), eq(organisers.id, id)))
    .get();
  if (!found) throw notFound("such organiser in this task");
  return found;
}

/** The log tells organisers apart by their names alone. */
async function requireFreeName(c: ApiContext, name: string): Promise<void> {
  const named = await c.var.services.db.select().from(organisers).where(eq(organisers.taskId, c.var.task.id));
  if ([ADMINISTRATOR, ...named.map((other) => other.name)].every((other) => nameKey(other) !== nameKey(name))) return;
  throw new ApiError(409, "name_taken", `This task has an organiser "${name}" already. Choose another name.`);
}

export const organiserRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/organisers`,
      summary: "List the task's named organisers",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(z.object({ organisers: z.array(OrganiserView) }), "The organisers"), ...REFUSALS },
    }),
    async (c) => {
      const rows = await c.var.services.db.select().from(organisers).where(eq(organisers.taskId, c.var.task.id));
      return c.json({ organisers: rows.map(({ id, name }) => ({ id, name })) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/organisers`,
      summary: "Name an organiser, whose token reaches this task alone",
      middleware: [forAdministrator, smallBody],
      request: { params: TaskPath, body: jsonBody(z.strictObject({ name: Name })) },
      responses: { 201: json(OrganiserView.extend(Token.shape), "The organiser"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const organiser = { id: newId(), name: c.req.valid("json").name };
      await requireFreeName(c, organiser.name);
      const { token, statements } = await issueToken(db, { organiserId: organiser.id });
      await db.batch([
        db.insert(organisers).values({ ...organiser, taskId: c.var.task.id, createdAt: Date.now() }),
        ...statements,
        ...logged(c, "organiser.add", { organiser: organiser.name }),
      ]);
      return c.json({ ...organiser, token }, 201);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/organisers/{id}/token`,
      summary: "Replace a named organiser's token",
      middleware: [forAdministrator],
      request: { params: OrganiserPath },
      responses: { 200: json(Token, "The new token"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const { id, name } = await findOrganiser(c, c.req.valid("param").id);
      const { token, statements } = await issueToken(db, { organiserId: id });
      await db.batch([...statements, ...logged(c, "organiser.replace_token", { organiser: name })]);
      return c.json({ token }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${TASK}/organisers/{id}`,
      summary: "Remove a named organiser, and revoke the token",
      middleware: [forAdministrator],
      request: { params: OrganiserPath },
      responses: { 204: { description: "Removed" }, ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const { id, name } = await findOrganiser(c, c.req.valid("param").id);
      await db.batch([
        revokeToken(db, { organiserId: id }),
        db.delete(organisers).where(eq(organisers.id, id)),
        ...logged(c, "organiser.remove", { organiser: name }),
      ]);
      return c.body(null, 204);
    },
  );
