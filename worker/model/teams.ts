import { and, desc, eq, or } from "drizzle-orm";
import { type Marks, type Task, type Team, teams } from "../../schema/tables/tasks.ts";
import type { Database } from "../platform/database.ts";
import { notFound } from "../platform/errors.ts";
import { newId } from "../platform/ids.ts";
import { denied, isOrganiser, teamOf } from "./policy.ts";
import type { ApiContext } from "./router.ts";
import { type Dates, deadlineOf, type TeamOnBoard } from "./schedule.ts";

/** In a path, this stands for the caller's own team. No team can take it as a name. */
export const OWN_TEAM = "me";

/** This team holds the systems that an organiser sends in no team's name. */
export const BASELINES = "Baselines";

/** Folds a name, so that no team can pass for another by letter case, spacing or invisible characters. */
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
  const unmarked = { primarySystem: null, formerPrimaries: [], trackMarks: [] };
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

/** Finds a team for the caller. A team finds only itself, and learns nothing of which others exist. */
export async function requireTeam(c: ApiContext, idOrName: string): Promise<Team> {
  const { actor, task, services } = c.var;
  const own = teamOf(actor, task);
  if (own && isCalled(own, idOrName)) return own;
  if (!isOrganiser(actor, task)) throw denied(actor, "This is for the team itself and the task's organisers.");
  const team = await findTeam(services.db, task.id, idOrName);
  if (!team && idOrName === OWN_TEAM) throw notFound("team of an organiser's own. Name the team that you mean");
  if (!team) throw notFound(`team "${idOrName}" in this task`);
  return team;
}

/** Gives a team's choices of a primary system in a track. If it has made none there, those for the whole task hold. */
export function marksIn(team: Team, track: string | null): Marks {
  const { primarySystem, formerPrimaries } = team.trackMarks.find((marks) => marks.track === track) ?? team;
  return { primarySystem, formerPrimaries };
}

/** A team marks one system as primary in each track, but a condition that has closed keeps the one that it had. */
export function markedSystem({ task, set, condition, team }: TeamOnBoard): string | null {
  const deadline = set.development ? Number.POSITIVE_INFINITY : deadlineOf(task, team, condition);
  const { primarySystem, formerPrimaries } = marksIn(team, set.track);
  const former = formerPrimaries.find(({ until }) => until > deadline);
  return former ? former.system : primarySystem;
}

/** Applies the team's own choice of a primary system. The old one is kept only if a condition closed while it stood. */
export function markFromNow(task: Dates, team: Team, marks: Marks, primarySystem: string | null): Marks {
  const [since, until] = [marks.formerPrimaries.at(-1)?.until ?? 0, Date.now()];
  const counted = task.conditions
    .map(({ name }) => deadlineOf(task, team, name))
    .some((deadline) => deadline >= since && deadline < until);
  const former = counted ? [{ system: marks.primarySystem, until }] : [];
  return { primarySystem, formerPrimaries: [...marks.formerPrimaries, ...former] };
}

/** Applies an organiser's choice of a primary system, which holds for closed conditions too. */
export function markEverywhere(primarySystem: string | null): Marks {
  return { primarySystem, formerPrimaries: [] };
}

/** Gives a team's fields once `change` has been applied to its marks in these tracks. Null is the implicit track. */
export function withMarks(
  task: Task,
  team: Team,
  tracks: (string | null)[],
  change: (marks: Marks) => Marks,
): Marks & Pick<Team, "trackMarks"> {
  const next = (track: string | null): Marks =>
    tracks.includes(track) ? change(marksIn(team, track)) : marksIn(team, track);
  return { ...next(null), trackMarks: task.tracks.map(({ slug }) => ({ track: slug, ...next(slug) })) };
}
