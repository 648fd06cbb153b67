import { createRoute } from "@hono/zod-openapi";
import { TaskPath } from "../../../schema/api/fields.ts";
import { NewTeam, Registration, TeamPath, type TeamView, TeamWithToken, Token } from "../../../schema/api/teams.ts";
import { type Team, teams } from "../../../schema/tables/tasks.ts";
import { smallBody } from "../../platform/http/bodies.ts";
import { ApiError } from "../../platform/http/problems.ts";
import { rateLimit } from "../../platform/http/rate-limit.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../platform/http/router.ts";
import { forOrganisers } from "../access/policy.ts";
import { issueToken, revokeToken } from "../access/tokens.ts";
import { logged } from "../tasks/log.ts";
import { BASELINES, findTeam, nameKey, newTeam, OWN_TEAM, reachTeam, viewTeam } from "./teams.ts";

async function addTeam(c: ApiContext, team: Team): Promise<TeamView & { token: string }> {
  const { db } = c.var.services;
  const taken = new ApiError(409, "name_taken", `The name "${team.name}" is taken in this task. Choose another.`);
  if (team.nameKey === OWN_TEAM || (team.nameKey === nameKey(BASELINES) && !team.baseline)) throw taken;
  const { token, statements } = await issueToken(db, { teamId: team.id });
  try {
    await db.batch([db.insert(teams).values(team), ...statements, ...logged(c, "team.add", { team: team.name })]);
  } catch (error) {
    const holder = await findTeam(db, team.taskId, team.name);
    if (!holder) throw error;
    // D1 can report a failure for a write that it made.
    if (holder.id !== team.id) throw taken;
  }
  return { ...viewTeam(team, [], true), token };
}

export const joiningRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/registrations`,
      summary: "Register a team",
      middleware: [rateLimit("REGISTRATIONS"), smallBody],
      request: { params: TaskPath, body: jsonBody(Registration) },
      responses: { 201: json(TeamWithToken, "The team, which may have to wait for approval"), ...REFUSALS },
    }),
    async (c) => {
      const { task } = c.var;
      if (task.registration === "invitation") {
        throw new ApiError(403, "by_invitation", "This task is by invitation. Ask its organiser for a token.");
      }
      const status = task.registration === "open" ? "approved" : "pending";
      return c.json(await addTeam(c, newTeam(task.id, { ...c.req.valid("json"), status })), 201);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/teams`,
      summary: "Add an approved team",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: jsonBody(NewTeam) },
      responses: { 201: json(TeamWithToken, "The team"), ...REFUSALS },
    }),
    async (c) => c.json(await addTeam(c, newTeam(c.var.task.id, { ...c.req.valid("json"), status: "approved" })), 201),
  )
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/teams/{team}/token`,
      summary: "Replace a team's token",
      request: { params: TeamPath },
      responses: { 200: json(Token, "The new token"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const team = await reachTeam(c, c.req.valid("param").team);
      const { token, statements } = await issueToken(db, { teamId: team.id });
      await db.batch([...statements, ...logged(c, "team.replace_token", { team: team.name })]);
      return c.json({ token }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "delete",
      path: `${TASK}/teams/{team}/token`,
      summary: "Revoke a team's token",
      request: { params: TeamPath },
      responses: { 204: { description: "Revoked" }, ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const team = await reachTeam(c, c.req.valid("param").team);
      await db.batch([revokeToken(db, { teamId: team.id }), ...logged(c, "team.revoke_token", { team: team.name })]);
      return c.body(null, 204);
    },
  );
