import { toTime } from "../../../schema/api/instant.ts";
import type { Checklist } from "../../../schema/api/submissions.ts";
import type { Team } from "../../../schema/tables/tasks.ts";
import { deadlineOf, isLate, openingOf, passedAt } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import type { LoadedTestSet } from "../../model/test-sets.ts";
import { testSetsInVisit } from "../../model/visit.ts";
import { allowanceOf, countedArrivals, submissionsOf, type TeamSubmission } from "./quota.ts";

const isShown = ({ hiddenReason }: TeamSubmission): boolean => hiddenReason === null;

/** As on a board, each system's last file is chosen first, so hiding it does not bring back an earlier one. */
function lastOfEachSystem(sent: TeamSubmission[]): TeamSubmission[] {
  const ordered = sent.toSorted((a, b) => a.selectedAt - b.selectedAt);
  return [...new Map(ordered.map((submission) => [submission.system, submission])).values()];
}

/** Each test set and condition, track by track, with the systems that a team has sent there in time. */
export function checklistOf(task: LoadedTask, team: Team, sets: LoadedTestSet[], sent: TeamSubmission[]): Checklist {
  const now = Date.now();
  const placeOf = ({ track }: LoadedTestSet): number => task.tracks.findIndex(({ slug }) => slug === track);
  return sets
    .toSorted((a, b) => placeOf(a) - placeOf(b))
    .flatMap((set) =>
      set.boards.map(({ id, condition }) => {
        const slot = { task, team, set, condition };
        const standing = sent.filter(
          (each) => each.boardId === id && each.counts && each.withdrawnAt === null && !isLate(each, slot),
        );
        const last = lastOfEachSystem(standing);
        const scored = team.status === "approved" ? standing.filter(({ scoredAt }) => scoredAt !== null) : [];
        const opening = set.development ? 0 : openingOf(task, condition);
        const deadline = set.development ? Number.POSITIVE_INFINITY : deadlineOf(task, team, condition);
        return {
          testSet: set.slug,
          track: set.track,
          condition,
          filled: last.some(isShown),
          systems: last.filter(isShown).map(({ system }) => system),
          hidden: last.filter((submission) => !isShown(submission)).map(({ system }) => system),
          entries: lastOfEachSystem(scored)
            .filter(isShown)
            .map((entry) => entry.id),
          state: passedAt(now, slot) ? "closed" : now < opening ? "upcoming" : "open",
          opensAt: toTime(opening || null),
          closesAt: toTime(Number.isFinite(deadline) ? deadline : null),
          quota: allowanceOf({ task, team, arrivals: countedArrivals(sent, id), now }),
        };
      }),
    );
}

export async function loadChecklist(services: Services, task: LoadedTask, team: Team): Promise<Checklist> {
  const [sets, sent] = await Promise.all([testSetsInVisit(services, task.slug), submissionsOf(services.db, team)]);
  return checklistOf(task, team, sets, sent);
}
