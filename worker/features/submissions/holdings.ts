import { eq, sql } from "drizzle-orm";
import { submissions } from "../../../schema/tables/submissions.ts";
import { systems, type Team } from "../../../schema/tables/tasks.ts";
import { isPendingJob, pendingJobs } from "../../model/submissions.ts";
import type { Database } from "../../platform/database.ts";
import { countsAgainstQuota } from "./quota.ts";

/** What a team has sent so far, oldest first: enough to tell repeats and to count its quota. */
export function holdingsOf(db: Database, team: Team) {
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

export type Holding = Awaited<ReturnType<typeof holdingsOf>>[number];

export function countedArrivals(holdings: Holding[], boardId: string): number[] {
  return holdings.filter((held) => held.boardId === boardId && held.counts).map(({ arrivedAt }) => arrivedAt);
}
