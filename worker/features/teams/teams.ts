import { and, desc, eq, or } from "drizzle-orm";
import { toTime } from "../../../schema/api/instant.ts";
import type { TeamView } from "../../../schema/api/teams.ts";
import { type System, systems, type Team, teams, tokens } from "../../../schema/tables/tasks.ts";
import { notFound } from "../../platform/http/problems.ts";
import type { ApiContext } from "../../platform/http/router.ts";
import type { Database } from "../../platform/storage/database.ts";
import { newId } from "../../platform/storage/ids.ts";
import { denied, isOrganiser, teamOf } from "../access/policy.ts";

/** In a path, the caller's own team. No team can take it as a name. */
export const OWN_TEAM = "me";

/** The team that holds the systems that an organiser sends in no team's name. */
export const BASELINES = "Baselines";

export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{DI}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

export function newTeam(taskId: string, fields: Pick<Team, "name" | "status"> & Partial<Team>): Team {
  const defaults = { contact: "", baseline: false, extension: null, extraQuota: 0 };
  const unmarked = { primarySystem: null, formerPrimaries: [] };
  return {
    ...defaults,
    ...unmarked,
    ...fields,
    id: newId(),
    taskId,
    nameKey: nameKey(fields.name),
    createdAt: Date.now(),
  };
}

export function findTeam(db: Database, taskId: string, idOrName: string): Promise<Team | undefined> {
  return db
    .select()
    .from(teams)
    .where(and(eq(teams.taskId, taskId), or(eq(teams.id, idOrName), eq(teams.nameKey, nameKey(idOrName)))))
    .orderBy(desc(eq(teams.id, idOrName)))
    .get();
}

export function isCalled(team: Team, idOrName: string): boolean {
  return [OWN_TEAM, team.id, team.nameKey].includes(nameKey(idOrName));
}

/** A team reaches itself alone, and learns nothing of which others exist. */
export async function reachTeam(c: ApiContext, idOrName: string): Promise<Team> {
  const { actor, task, services } = c.var;
  const own = teamOf(actor, task);
  if (own && isCalled(own, idOrName)) return own;
  if (!isOrganiser(actor, task)) throw denied(actor, "This is for the team itself and the task's organisers.");
  const team = await findTeam(services.db, task.id, idOrName);
  if (!team && idOrName === OWN_TEAM) throw notFound("team of an organiser's own. Name the team that you mean");
  if (!team) throw notFound(`team "${idOrName}" in this task`);
  return team;
}

export function viewTeam(team: Team, teamSystems: System[], hasToken: boolean): TeamView {
  return {
    id: team.id,
    name: team.name,
    contact: team.contact,
    status: team.status,
    baseline: team.baseline,
    extension: toTime(team.extension),
    extraQuota: team.extraQuota,
    hasToken,
    systems: teamSystems.map(({ name, description }) => ({ name, description, primary: name === team.primarySystem })),
  };
}

export async function viewTeamWithSystems(db: Database, team: Team): Promise<TeamView> {
  const [teamSystems, held] = await db.batch([
    db.select().from(systems).where(eq(systems.teamId, team.id)).orderBy(systems.name),
    db.select({ teamId: tokens.teamId }).from(tokens).where(eq(tokens.teamId, team.id)),
  ]);
  return viewTeam(team, teamSystems, held.length > 0);
}
