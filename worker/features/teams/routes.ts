import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, getTableColumns } from "drizzle-orm";
import { TaskPath } from "../../../schema/api/fields.ts";
import { SystemChanges, TeamChanges, TeamPath, TeamView } from "../../../schema/api/teams.ts";
import { systems, type Team, teams, tokens } from "../../../schema/tables/tasks.ts";
import { smallBody } from "../../platform/http/bodies.ts";
import { ApiError, notFound } from "../../platform/http/problems.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../platform/http/router.ts";
import { forOrganisers, forParticipants, isOrganiser } from "../access/policy.ts";
import { changeBoards } from "../boards/refresh.ts";
import { type Consequences, consequencesOf, requireConfirmed, requireStaysClosed } from "../tasks/consequences.ts";
import { logged } from "../tasks/log.ts";
import { type LoadedTask, withTeam } from "../tasks/lookup.ts";
import { deadlineOf, hasClosed } from "../tasks/schedule.ts";
import { testSetsOf } from "../test-sets/lookup.ts";
import { markEverywhere, markFromNow } from "./primaries.ts";
import { reachTeam, viewTeam, viewTeamWithSystems } from "./teams.ts";

/** The primary system counts on every board, so it cannot be chosen once any of them shows its final scores. */
async function hasFrozenSystems({ var: { task, services } }: ApiContext, team: Team): Promise<boolean> {
  const released = (await testSetsOf(services.db, task)).some(({ releasedAt }) => releasedAt !== null);
  return released || Date.now() > deadlineOf(task, team);
}

/** What a change to a team that has entries does to the rankings of a closed task. */
function onFinalRankings(before: Team, after: Team): Consequences {
  const [was, is] = [before, after].map(({ status }) => status === "approved");
  if (was !== is) return { rankings: `The entries of “${after.name}” ${is ? "join" : "leave"} the final rankings.` };
  const changed = is && before.extension !== after.extension;
  return { rankings: changed && `The final rankings count what “${after.name}” sent up to its new deadline.` };
}

async function consequencesOfTeam(c: ApiContext, task: LoadedTask, before: Team, after: Team): Promise<Consequences> {
  const { db } = c.var.services;
  const isFinal = hasClosed(c.var.task) && hasClosed(task);
  const hasEntries = isFinal && (await db.$count(systems, eq(systems.teamId, after.id))) > 0;
  return { ...(await consequencesOf(db, c.var.task, task)), ...(hasEntries && onFinalRankings(before, after)) };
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
      const [all, allSystems, held] = await db.batch([
        db.select().from(teams).where(inTask).orderBy(teams.nameKey),
        db
          .select(getTableColumns(systems))
          .from(systems)
          .innerJoin(teams, eq(teams.id, systems.teamId))
          .where(inTask)
          .orderBy(systems.name),
        db.select({ teamId: tokens.teamId }).from(tokens).innerJoin(teams, eq(teams.id, tokens.teamId)).where(inTask),
      ]);
      const systemsByTeam = Map.groupBy(allSystems, ({ teamId }) => teamId);
      const holders = new Set(held.map(({ teamId }) => teamId));
      const views = all.map((team) => viewTeam(team, systemsByTeam.get(team.id) ?? [], holders.has(team.id)));
      return c.json({ teams: views }, 200);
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
      const { confirmed, ...changes } = c.req.valid("json");
      const before = await reachTeam(c, c.req.valid("param").team);
      const team = { ...before, ...changes };
      if (typeof changes.extension === "number" && (task.closesAt === null || changes.extension < task.closesAt)) {
        throw new ApiError(
          422,
          "dates_out_of_order",
          "An extension needs a deadline of the task, and must come after it.",
        );
      }
      const changedTask = await withTeam(db, task, team);
      await requireStaysClosed(db, task, changedTask);
      if (confirmed) requireConfirmed(await consequencesOfTeam(c, changedTask, before, team), confirmed);
      await changeBoards(services, task, [
        db
          .update(teams)
          .set({ ...changes, name: team.name })
          .where(eq(teams.id, team.id)),
        ...logged(c, "team.change", { team: team.name, ...(await c.req.json()), confirmed: undefined }),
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
      const { system: name, description, primary, confirmed } = c.req.valid("json");
      const team = await reachTeam(c, c.req.valid("param").team);
      const [organiser, frozen] = [isOrganiser(c.var.actor, task), await hasFrozenSystems(c, team)];
      if (frozen && !organiser) {
        throw new ApiError(
          403,
          "frozen",
          "Systems are frozen since the close. Only the organiser can change them now.",
        );
      }
      const system = await db
        .select()
        .from(systems)
        .where(and(eq(systems.teamId, team.id), eq(systems.name, name)))
        .get();
      if (!system) throw notFound(`system "${name}" in this team. Its first submission creates it`);
      const unmarked = primary === false && team.primarySystem === name;
      const primarySystem = primary ? name : unmarked ? null : team.primarySystem;
      const marks = organiser ? markEverywhere(primarySystem) : markFromNow(task, team, primarySystem);
      const marksAnew = primary === true || unmarked;
      const hasClosedBoards = frozen || task.conditions.some((own) => Date.now() > deadlineOf(task, team, own.name));
      if (organiser && marksAnew && hasClosedBoards) {
        const counted = primarySystem === null ? "the latest system" : `“${primarySystem}”`;
        const rankings = `Official rankings that have closed count ${counted} for “${team.name}”, whichever they had.`;
        requireConfirmed({ rankings }, confirmed);
      }
      await changeBoards(services, task, [
        db.update(systems).set({ name, description }).where(eq(systems.id, system.id)),
        ...(marksAnew ? [db.update(teams).set(marks).where(eq(teams.id, team.id))] : []),
        ...logged(c, "system.change", { team: team.name, system: name, description, primary }),
      ]);
      return c.json(await viewTeamWithSystems(db, { ...team, primarySystem }), 200);
    },
  );
