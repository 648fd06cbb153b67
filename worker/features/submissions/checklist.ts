import { toTime } from "../../../schema/api/instant.ts";
import type { Checklist } from "../../../schema/api/submissions.ts";
import type { Team } from "../../../schema/tables/tasks.ts";
import { deadlineOf, isLate, openingOf, passedAt } from "../../model/schedule.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { testSetsOf } from "../../model/test-sets.ts";
import type { Database } from "../../platform/database.ts";
import { countedArrivals, type Holding, holdingsOf } from "./holdings.ts";
import { allowanceOf } from "./quota.ts";

const isShown = ({ hiddenReason }: Holding): boolean => hiddenReason === null;

/** As on a board, each system's last file is chosen first, so hiding it does not bring back an earlier one. */
function lastOfEachSystem(held: Holding[]): Holding[] {
  const ordered = held.toSorted((a, b) => a.selectedAt - b.selectedAt);
  return [...new Map(ordered.map((holding) => [holding.system, holding])).values()];
}

/** Each test set and condition, with the systems that a team has sent there in time. */
export async function checklistOf(db: Database, task: LoadedTask, team: Team): Promise<Checklist> {
  const [sets, held] = await Promise.all([testSetsOf(db, task), holdingsOf(db, team)]);
  const now = Date.now();
  return sets.flatMap((set) =>
    set.boards.map(({ id, condition }) => {
      const slot = { task, team, set, condition };
      const standing = held.filter(
        (sent) => sent.boardId === id && sent.counts && sent.withdrawnAt === null && !isLate(sent, slot),
      );
      const last = lastOfEachSystem(standing);
      const scored = team.status === "approved" ? standing.filter(({ scoredAt }) => scoredAt !== null) : [];
      const opening = set.development ? 0 : openingOf(task, condition);
      const deadline = set.development ? Number.POSITIVE_INFINITY : deadlineOf(task, team, condition);
      return {
        testSet: set.slug,
        condition,
        filled: last.some(isShown),
        systems: last.filter(isShown).map(({ system }) => system),
        hidden: last.filter((holding) => !isShown(holding)).map(({ system }) => system),
        entries: lastOfEachSystem(scored)
          .filter(isShown)
          .map((entry) => entry.id),
        state: passedAt(now, slot) ? "closed" : now < opening ? "upcoming" : "open",
        opensAt: toTime(opening || null),
        closesAt: toTime(Number.isFinite(deadline) ? deadline : null),
        quota: allowanceOf({ task, team, arrivals: countedArrivals(held, id), now }),
      };
    }),
  );
}
