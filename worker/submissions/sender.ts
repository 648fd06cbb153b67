import type { Warning } from "../../core/refusal.ts";
import { type Team, teams } from "../../schema/tables/tasks.ts";
import { denied, teamOf } from "../access/policy.ts";
import type { ApiContext } from "../http/router.ts";
import { logged } from "../tasks/log.ts";
import { BASELINES, findTeam, isCalled, nameKey, newTeam } from "../teams/teams.ts";
import type { Sender } from "./accept.ts";

/** An organiser often loads the outputs of teams that never registered. */
async function findOrAddTeam(c: ApiContext, name: string): Promise<{ team: Team; warnings: Warning[] }> {
  const { db } = c.var.services;
  const known = await findTeam(db, c.var.task.id, name);
  if (known) return { team: known, warnings: [] };
  const baseline = nameKey(name) === nameKey(BASELINES);
  await db.batch([
    db
      .insert(teams)
      .values(newTeam(c.var.task.id, { name, baseline, status: "approved" }))
      .onConflictDoNothing(),
    ...logged(c, "team.add", { team: name }),
  ]);
  const { team } = await findOrAddTeam(c, name);
  return {
    team,
    warnings: baseline ? [] : [{ code: "team_created", message: `There was no team "${name}", so it was added.` }],
  };
}

/** Whose upload this is: the caller's team, or the one that an organiser names. */
export async function senderOf(
  c: ApiContext,
  named: string | undefined,
): Promise<{ sender: Sender; warnings: Warning[] }> {
  const { actor, task, arrivedAt } = c.var;
  const own = teamOf(actor, task);
  if (own && named !== undefined && !isCalled(own, named))
    throw denied(actor, "Only an organiser can submit for another team.");
  const { team, warnings } = own ? { team: own, warnings: [] } : await findOrAddTeam(c, named ?? BASELINES);
  const log: Sender["log"] = (stored) =>
    logged(c, "submission.add", {
      team: team.name,
      files: stored.map(({ set, board, system }) => ({ testSet: set.slug, condition: board.condition, system })),
    });
  return { sender: { task, team, arrivedAt, unlimited: !own || own.baseline, log }, warnings };
}
