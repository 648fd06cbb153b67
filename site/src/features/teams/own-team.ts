import type { AstroGlobal } from "astro";
import { parseResponse } from "hono/client";
import type { Checklist, TaskView, TeamView } from "../../../../worker/api-types.ts";
import { roleIn } from "../../client/api.ts";

export interface OwnTeam {
  team: TeamView;
  checklist: Checklist;
}

/** The signed-in team, if it is one of this task's. */
export async function loadOwnTeam(page: AstroGlobal, task: string): Promise<OwnTeam | undefined> {
  const { api, identity } = page.locals;
  if (roleIn(task, identity) !== "team") return undefined;
  const own = api.tasks[":task"].teams[":team"];
  const param = { task, team: "me" };
  const [team, { checklist }] = await Promise.all([
    parseResponse(own.$get({ param })),
    parseResponse(own.checklist.$get({ param })),
  ]);
  return { team, checklist };
}

/** The task's deadline, or the team's extension where that is later. */
export function teamDeadline({ closesAt }: TaskView, team?: TeamView): string | null {
  const extension = team?.extension;
  return closesAt && extension && extension > closesAt ? extension : closesAt;
}

export function areSystemsFrozen(task: TaskView, team: TeamView): boolean {
  const deadline = teamDeadline(task, team);
  const passed = deadline !== null && Date.now() > Date.parse(deadline);
  return passed || task.testSets.some(({ state }) => state === "released");
}
