/** A team marks one system as primary for the whole task, but a condition that has closed keeps the one that it had. */
import type { Team } from "../../../schema/tables/tasks.ts";
import { type Dates, deadlineOf, type Slot } from "../tasks/schedule.ts";

type Marks = Pick<Team, "primarySystem" | "formerPrimaries">;

export function markedIn({ task, set, condition, team }: Slot): string | null {
  const deadline = set.development ? Number.POSITIVE_INFINITY : deadlineOf(task, team, condition);
  const former = team.formerPrimaries.find(({ until }) => until > deadline);
  return former ? former.system : team.primarySystem;
}

/** The team's own new mark. The old one is kept only if a condition closed while it stood. */
export function markFromNow(task: Dates, team: Team, primarySystem: string | null): Marks {
  const [since, until] = [team.formerPrimaries.at(-1)?.until ?? 0, Date.now()];
  const counted = task.conditions
    .map(({ name }) => deadlineOf(task, team, name))
    .some((deadline) => deadline >= since && deadline < until);
  const former = counted ? [{ system: team.primarySystem, until }] : [];
  return { primarySystem, formerPrimaries: [...team.formerPrimaries, ...former] };
}

/** An organiser's mark, which holds for closed conditions too. */
export function markEverywhere(primarySystem: string | null): Marks {
  return { primarySystem, formerPrimaries: [] };
}
