/** How many submissions a team has sent to a board, and how many it may still send, in all and in 24 hours. */
import { and, eq, gt, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { count } from "../../../core/base/wording.ts";
import { toTime } from "../../../schema/api/instant.ts";
import type { Allowance } from "../../../schema/api/submissions.ts";
import { submissions } from "../../../schema/tables/submissions.ts";
import { systems, type Task, type Team } from "../../../schema/tables/tasks.ts";
import { deadlineOf } from "../../model/schedule.ts";
import { isPendingJob, pendingJobs } from "../../model/submissions.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";

const DAY_MS = 24 * 60 * 60_000;

/** A submission that we failed to score costs nothing. A withdrawn one still counts. */
const countsAgainstQuota = or(
  isNotNull(submissions.scoredAt),
  isNull(pendingJobs.status),
  ne(pendingJobs.status, "failed"),
);

/** Lists a team's submissions, oldest first, with what is needed to tell repeats and to count its quota. */
export function submissionsOf(db: Database, team: Team) {
  const { id, boardId, sha256, folder, arrivedAt, arrivedAfter, selectedAt, scoredAt, withdrawnAt } = submissions;
  return db
    .select({
      ...{ id, boardId, sha256, folder, arrivedAt, arrivedAfter, selectedAt, scoredAt, withdrawnAt },
      hiddenReason: submissions.hiddenReason,
      system: systems.name,
      job: pendingJobs.status,
      counts: sql`${countsAgainstQuota}`.mapWith(Boolean).as("counts"),
    })
    .from(submissions)
    .innerJoin(systems, eq(systems.id, submissions.systemId))
    .leftJoin(pendingJobs, isPendingJob)
    .where(eq(systems.teamId, team.id))
    .orderBy(arrivedAt, sql`${submissions}.rowid`);
}

export type TeamSubmission = Awaited<ReturnType<typeof submissionsOf>>[number];

export function countedArrivals(sent: TeamSubmission[], boardId: string): number[] {
  return sent.filter((each) => each.boardId === boardId && each.counts).map(({ arrivedAt }) => arrivedAt);
}

/** What a team has used of its quota on one board. */
export interface QuotaUse {
  task: Task;
  team: Team;
  /** When each submission that counts on this board arrived, oldest first. */
  arrivals: number[];
  now: number;
}

const limitOf = (task: Task, team: Team): number => task.quota + team.extraQuota;
const inLastDay = ({ arrivals, now }: QuotaUse): number[] => arrivals.filter((time) => time > now - DAY_MS);

export function allowanceOf(use: QuotaUse): Allowance {
  const { task, team, arrivals } = use;
  const limit = limitOf(task, team);
  const left = Math.max(0, limit - arrivals.length);
  const leftToday =
    task.dailyQuota === null ? null : Math.min(left, Math.max(0, task.dailyQuota - inLastDay(use).length));
  return { limit, left, leftToday };
}

/** Gives a refusal if `wanted` more submissions do not fit. It says whether there will be room again, and when. */
export function quotaRefusal(
  use: QuotaUse,
  wanted: number,
  place: { testSet: string; condition: string },
): ApiError | undefined {
  const { task, team, now } = use;
  const { limit, left, leftToday } = allowanceOf(use);
  const board = `${place.testSet} (${place.condition})`;
  const inZip = wanted > 1 ? `, and the zip needs ${wanted}` : "";
  if (left < wanted) {
    const detail = `This team has ${left} of its ${limit} submissions to ${board} left${inZip}. No more will come, unless the organiser grants some.`;
    return new ApiError(429, "quota_exceeded", detail);
  }
  if (task.dailyQuota === null || leftToday === null || leftToday >= wanted) return undefined;
  if (wanted > task.dailyQuota) {
    const detail = `A team may send ${count(task.dailyQuota, "submission")} in 24 hours to ${board}${inZip}, so waiting will not help. Send fewer at a time; there is room for ${leftToday} now.`;
    return new ApiError(429, "daily_quota_exceeded", detail);
  }
  const rule = `This team has ${leftToday} of its ${task.dailyQuota} submissions in 24 hours to ${board} left${inZip}.`;
  const recent = inLastDay(use);
  const freedAt = recent[recent.length + wanted - task.dailyQuota - 1] + DAY_MS;
  const tooLate = freedAt > deadlineOf(task, team, place.condition) ? ", which is after the deadline" : "";
  return new ApiError(429, "daily_quota_exceeded", `${rule} More comes at ${toTime(freedAt)}${tooLate}.`, {
    retryAfterSeconds: Math.ceil((freedAt - now) / 1000),
  });
}

/**
 * States the same rule in SQL, for the insert itself. A check before the insert would let concurrent uploads through.
 */
export function hasRoom(db: Database, task: Task, team: Team, boardId: string, now: number): SQL {
  const usedSince = (time: number): SQL =>
    sql`(${db
      .select({ used: sql`count(*)` })
      .from(submissions)
      .innerJoin(systems, eq(systems.id, submissions.systemId))
      .leftJoin(pendingJobs, isPendingJob)
      .where(
        and(
          eq(systems.teamId, team.id),
          eq(submissions.boardId, boardId),
          gt(submissions.arrivedAt, time),
          countsAgainstQuota,
        ),
      )})`;
  const inAll = sql`${usedSince(0)} < ${limitOf(task, team)}`;
  return task.dailyQuota === null ? inAll : sql`${inAll} and ${usedSince(now - DAY_MS)} < ${task.dailyQuota}`;
}
