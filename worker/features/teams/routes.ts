import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, getTableColumns } from "drizzle-orm";
import { Token } from "../../../schema/api/access.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import { toTime } from "../../../schema/api/instant.ts";
import {
  NewTeam,
  Registration,
  SystemChanges,
  TeamChanges,
  TeamPath,
  TeamView,
  TeamWithToken,
} from "../../../schema/api/teams.ts";
import { type Marks, type System, systems, type Task, type Team, teams, tokens } from "../../../schema/tables/tasks.ts";
import { issueToken, revokeToken } from "../../model/actors.ts";
import { type Consequences, consequencesOf, requireConfirmed, requireStaysClosed } from "../../model/consequences.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers, forParticipants, isOrganiser } from "../../model/policy.ts";
import { rateLimit, smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { deadlineOf, hasClosed } from "../../model/schedule.ts";
import { type LoadedTask, withTeam } from "../../model/tasks.ts";
import {
  BASELINES,
  findTeam,
  markEverywhere,
  markFromNow,
  marksIn,
  nameKey,
  newTeam,
  OWN_TEAM,
  requireTeam,
  withMarks,
} from "../../model/teams.ts";
import { testSetsOf } from "../../model/test-sets.ts";
import { requireDeclared } from "../../model/tracks.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { ifUnchanged, refuseIfChanged } from "../../platform/json-columns.ts";
import { changeBoards } from "../boards/refresh.ts";

function viewSystem(task: Task, team: Team, { name, description }: System): TeamView["systems"][number] {
  const declared = task.tracks.map(({ slug }) => slug);
  const primaryIn = [null, ...declared].filter((track) => marksIn(team, track).primarySystem === name);
  const primary = primaryIn.length > 0 && declared.every((track) => primaryIn.includes(track));
  return { name, description, primary, primaryIn };
}

function viewTeam(task: Task, team: Team, teamSystems: System[], hasToken: boolean): TeamView {
  return {
    id: team.id,
    name: team.name,
    contact: team.contact,
    status: team.status,
    baseline: team.baseline,
    extension: toTime(team.extension),
    extraQuota: team.extraQuota,
    hasToken,
    systems: teamSystems.map((system) => viewSystem(task, team, system)),
  };
}

async function viewTeamWithSystems(c: ApiContext, team: Team): Promise<TeamView> {
  const { db } = c.var.services;
  const [teamSystems, held] = await db.batch([
    db.select().from(systems).where(eq(systems.teamId, team.id)).orderBy(systems.name),
    db.select({ teamId: tokens.teamId }).from(tokens).where(eq(tokens.teamId, team.id)),
  ]);
  return viewTeam(c.var.task, team, teamSystems, held.length > 0);
}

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
  return { ...viewTeam(c.var.task, team, [], true), token };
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
      const team = await requireTeam(c, c.req.valid("param").team);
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
      const team = await requireTeam(c, c.req.valid("param").team);
      await db.batch([revokeToken(db, { teamId: team.id }), ...logged(c, "team.revoke_token", { team: team.name })]);
      return c.body(null, 204);
    },
  );

/** A primary system counts on every board of its track, so it cannot be chosen once any of them shows its final scores. */
async function hasFrozenSystems(c: ApiContext, team: Team, tracks: (string | null)[]): Promise<boolean> {
  const { services, task } = c.var;
  const sets = await testSetsOf(services.db, task);
  return (
    sets.some((set) => set.releasedAt !== null && tracks.includes(set.track)) || Date.now() > deadlineOf(task, team)
  );
}

function frozenRefusal(couldNameTrack: boolean): ApiError {
  const advice = couldNameTrack ? " To mark one in a track that still runs, name that track." : "";
  const rule = "Systems are frozen since the close. Only the organiser can change them now.";
  return new ApiError(403, "frozen", `${rule}${advice}`);
}

/** Says what a change to a team that has entries does to the rankings of a closed task. */
function consequencesForRankings(before: Team, after: Team): Consequences {
  const [was, is] = [before, after].map(({ status }) => status === "approved");
  if (was !== is) return { rankings: `The entries of “${after.name}” ${is ? "join" : "leave"} the final rankings.` };
  const changed = is && before.extension !== after.extension;
  return { rankings: changed && `The final rankings count what “${after.name}” sent up to its new deadline.` };
}

async function consequencesOfTeam(c: ApiContext, task: LoadedTask, before: Team, after: Team): Promise<Consequences> {
  const { db } = c.var.services;
  const isFinal = hasClosed(c.var.task) && hasClosed(task);
  const hasEntries = isFinal && (await db.$count(systems, eq(systems.teamId, after.id))) > 0;
  return { ...(await consequencesOf(db, c.var.task, task)), ...(hasEntries && consequencesForRankings(before, after)) };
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
      const views = all.map((team) =>
        viewTeam(c.var.task, team, systemsByTeam.get(team.id) ?? [], holders.has(team.id)),
      );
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
    async (c) => c.json(await viewTeamWithSystems(c, await requireTeam(c, c.req.valid("param").team)), 200),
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
      const before = await requireTeam(c, c.req.valid("param").team);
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
      return c.json(await viewTeamWithSystems(c, team), 200);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: `${TASK}/teams/{team}/systems`,
      summary: "Describe a system, or mark it as the team's primary one in a track or in all",
      middleware: [forParticipants, smallBody],
      request: { params: TeamPath, body: jsonBody(SystemChanges) },
      responses: { 200: json(TeamView, "The team"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { db } = services;
      const { system: name, description, primary, track, confirmed } = c.req.valid("json");
      const team = await requireTeam(c, c.req.valid("param").team);
      if (typeof track === "string") requireDeclared(task, track);
      const everyTrack = [null, ...task.tracks.map(({ slug }) => slug)];
      const asked = track === undefined ? everyTrack : [track];
      const organiser = isOrganiser(c.var.actor, task);
      // A description shows on the boards of every track.
      const frozen = await hasFrozenSystems(c, team, description === undefined ? asked : everyTrack);
      if (frozen && !organiser) throw frozenRefusal(asked.length > 1 && primary !== undefined && !hasClosed(task));
      const system = await db
        .select()
        .from(systems)
        .where(and(eq(systems.teamId, team.id), eq(systems.name, name)))
        .get();
      if (!system) throw notFound(`system "${name}" in this team. Its first submission creates it`);
      const unmarked = primary === false ? asked.filter((each) => marksIn(team, each).primarySystem === name) : [];
      const [changed, primarySystem] = primary ? [asked, name] : [unmarked, null];
      const mark = (former: Marks): Marks =>
        organiser ? markEverywhere(primarySystem) : markFromNow(task, team, former, primarySystem);
      const marks = withMarks(task, team, changed, mark);
      const hasClosedBoards = frozen || task.conditions.some((own) => Date.now() > deadlineOf(task, team, own.name));
      if (organiser && changed.length > 0 && hasClosedBoards) {
        const counted = primarySystem === null ? "the latest system" : `“${primarySystem}”`;
        const where = typeof track === "string" ? ` in “${requireDeclared(task, track).title}”` : "";
        const rankings = `Official rankings that have closed${where} count ${counted} for “${team.name}”, whichever they had.`;
        requireConfirmed({ rankings }, confirmed);
      }
      const trackMarks = ifUnchanged(teams.trackMarks, team.trackMarks, marks.trackMarks);
      await changeBoards(services, task, [
        db.update(systems).set({ name, description }).where(eq(systems.id, system.id)),
        ...(changed.length > 0
          ? [
              db
                .update(teams)
                .set({ ...marks, trackMarks })
                .where(eq(teams.id, team.id)),
            ]
          : []),
        ...logged(c, "system.change", { team: team.name, system: name, description, primary, track }),
      ]).catch(refuseIfChanged("The team's primaries"));
      return c.json(await viewTeamWithSystems(c, { ...team, ...marks }), 200);
    },
  );
