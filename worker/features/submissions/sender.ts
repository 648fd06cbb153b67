import type { Warning } from "../../../core/base/refusal.ts";
import { type Team, teams } from "../../../schema/tables/tasks.ts";
import { logged } from "../../model/log.ts";
import { denied, teamOf } from "../../model/policy.ts";
import type { ApiContext } from "../../model/router.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { BASELINES, findTeam, isCalled, nameKey, newTeam } from "../../model/teams.ts";
import { oncePerVisit } from "../../model/visit.ts";
import type { Statement } from "../../platform/database.ts";
import type { NamedUpload } from "./uploads.ts";

/** The team for which a request uploads files. */
export interface Sender {
  task: LoadedTask;
  team: Team;
  arrivedAt: number;
  /** An organiser is held to no quota, though the files count as the team's. */
  unlimited: boolean;
  /** Gives the log's statements, for the batch that stores new files. */
  log(stored: NamedUpload[]): Statement[];
}

/** Makes the sender for a caller who acts for `team`. */
export function senderFor(c: ApiContext, team: Team, arrivedAt: number): Sender {
  const { actor, task } = c.var;
  const log: Sender["log"] = (stored) =>
    logged(c, "submission.add", {
      team: team.name,
      files: stored.map(({ set, board, system }) => ({ testSet: set.slug, condition: board.condition, system })),
    });
  return { task, team, arrivedAt, unlimited: !teamOf(actor, task) || team.baseline, log };
}

async function addTeam(c: ApiContext, team: Team): Promise<Team> {
  const { db } = c.var.services;
  await db.batch([db.insert(teams).values(team).onConflictDoNothing(), ...logged(c, "team.add", { team: team.name })]);
  // Another upload may have added it first.
  return (await findTeam(db, team.taskId, team.name)) ?? team;
}

const teamInVisit = oncePerVisit(({ db }, taskId: string, name: string) => findTeam(db, taskId, name));

/** Gives the caller's team, or the stored one that an organiser names. Asking again costs no call to D1. */
export async function knownTeam(
  { var: { services, actor, task } }: ApiContext,
  named = BASELINES,
): Promise<Team | undefined> {
  return teamOf(actor, task) ?? teamInVisit(services, task.id, named);
}

/**
 * Finds whose upload this is: the caller's team, or the one that an organiser names. An organiser often loads the
 * outputs of teams that never registered, so such a team is added. A check only acts as if it had been.
 */
export async function senderOf(
  c: ApiContext,
  named: string | undefined,
  { isCheck = false } = {},
): Promise<{ sender: Sender; warnings: Warning[] }> {
  const { actor, task, arrivedAt } = c.var;
  const own = teamOf(actor, task);
  if (own && named !== undefined && !isCalled(own, named))
    throw denied(actor, "Only an organiser can submit for another team.");
  const name = named ?? BASELINES;
  const known = await knownTeam(c, name);
  if (known) return { sender: senderFor(c, known, arrivedAt), warnings: [] };

  const baseline = nameKey(name) === nameKey(BASELINES);
  const team = newTeam(task.id, { name, baseline, status: "approved" });
  const message = isCheck
    ? `There is no team "${name}", so submitting would add it.`
    : `There was no team "${name}", so it was added.`;
  return {
    sender: senderFor(c, isCheck ? team : await addTeam(c, team), arrivedAt),
    warnings: baseline ? [] : [{ code: "team_created", message }],
  };
}
