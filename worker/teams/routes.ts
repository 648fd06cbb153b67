import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, getTableColumns } from "drizzle-orm";
import { TaskPath } from "../../schema/api/fields.ts";
import { SystemChanges, TeamChanges, TeamPath, TeamView } from "../../schema/api/teams.ts";
import { systems, type Team, teams } from "../../schema/tables/tasks.ts";
import { forOrganisers, forParticipants, isOrganiser } from "../access/policy.ts";
import { changeBoards } from "../boards/refresh.ts";
import { smallBody } from "../http/bodies.ts";
import { ApiError, notFound } from "../http/problems.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../http/router.ts";
import { requireStaysClosed } from "../publications/publish.ts";
import { logged } from "../tasks/log.ts";
import { deadlineOf } from "../tasks/schedule.ts";
import { testSetsOf } from "../test-sets/lookup.ts";
import { reachTeam, viewTeam, viewTeamWithSystems } from "./teams.ts";

/** The primary system counts on every board, so it cannot be chosen once any of them shows its final scores. */
async function requireSystemsUnfrozen(c: ApiContext, team: Team): Promise<void> {
  const { actor, task, services } = c.var;
  if (isOrganiser(actor, task)) return;
  const released = (await testSetsOf(services.db, task)).some(({ releasedAt }) => releasedAt !== null);
  if (released || Date.now() > deadlineOf(task, team)) {
    throw new ApiError(403, "frozen", "Systems are frozen since the close. Only the organiser can change them now.");
  }
}

export const teamRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/teams`,
      summary: "List the teams",
      middleware: [forOrganisers],
      request: { params: TaskPath },
      responses: { 200: json(z.object({ teams: z.array(TeamView) }), "The teams"), ...REFUSALS },
    }),
    async (c) => {
      const { db } = c.var.services;
      const inTask = eq(teams.taskId, c.var.task.id);
      const [all, allSystems] = await db.batch([
        db.select().from(teams).where(inTask).orderBy(teams.nameKey),
        db
          .select(getTableColumns(systems))
          .from(systems)
          .innerJoin(teams, eq(teams.id, systems.teamId))
          .where(inTask)
          .orderBy(systems.name),
      ]);
      const systemsByTeam = Map.groupBy(allSystems, ({ teamId }) => teamId);
      return c.json({ teams: all.map((team) => viewTeam(team, systemsByTeam.get(team.id) ?? [])) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/teams/{team}`,
      summary: "Read a team",
      request: { params: TeamPath },
      responses: { 200: json(TeamView, "The team"), ...REFUSALS },
    }),
    async (c) =>
      c.json(await viewTeamWithSystems(c.var.services.db, await reachTeam(c, c.req.valid("param").team)), 200),
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${TASK}/teams/{team}`,
      summary: "Approve or reject a team, extend its deadline, or grant it more submissions",
      middleware: [forOrganisers, smallBody],
      request: { params: TeamPath, body: jsonBody(TeamChanges) },
      responses: { 200: json(TeamView, "The team"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { db } = services;
      const changes = c.req.valid("json");
      const team = { ...(await reachTeam(c, c.req.valid("param").team)), ...changes };
      if (typeof changes.extension === "number") {
        if (task.closesAt === null || changes.extension < task.closesAt) {
          throw new ApiError(
            422,
            "dates_out_of_order",
            "An extension needs a deadline of the task, and must come after it.",
          );
        }
        await requireStaysClosed(db, { ...task, lastExtension: changes.extension });
      }
      await changeBoards(services, task, [
        db
          .update(teams)
          .set({ ...changes, name: team.name })
          .where(eq(teams.id, team.id)),
        ...logged(c, "team.change", { team: team.name, ...(await c.req.json()) }),
      ]);
      return c.json(await viewTeamWithSystems(db, team), 200);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${TASK}/teams/{team}/systems`,
      summary: "Describe a system, or mark it as the team's primary one",
      middleware: [forParticipants, smallBody],
      request: { params: TeamPath, body: jsonBody(SystemChanges) },
      responses: { 200: json(TeamView, "The team"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { db } = services;
      const { system: name, description, primary } = c.req.valid("json");
      const team = await reachTeam(c, c.req.valid("param").team);
      await requireSystemsUnfrozen(c, team);
      const system = await db
        .select()
        .from(systems)
        .where(and(eq(systems.teamId, team.id), eq(systems.name, name)))
        .get();
      if (!system) throw notFound(`system "${name}" in this team. Its first submission creates it`);
      const unmarked = primary === false && team.primarySystem === name;
      const primarySystem = primary ? name : unmarked ? null : team.primarySystem;
      await changeBoards(services, task, [
        db.update(systems).set({ name, description }).where(eq(systems.id, system.id)),
        ...(primary === undefined ? [] : [db.update(teams).set({ primarySystem }).where(eq(teams.id, team.id))]),
        ...logged(c, "system.change", { team: team.name, system: name, description, primary }),
      ]);
      return c.json(await viewTeamWithSystems(db, { ...team, primarySystem }), 200);
    },
  );
