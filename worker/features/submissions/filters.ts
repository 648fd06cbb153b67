import { and, eq, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { STUFFING } from "../../../core/scoring/stuffing.ts";
import type { SubmissionFilter } from "../../../schema/api/submissions.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { teams } from "../../../schema/tables/tasks.ts";
import { testSets } from "../../../schema/tables/test-sets.ts";
import { hasClosed } from "../../model/schedule.ts";
import { isNotReplaced, pendingJobs } from "../../model/submissions.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import type { Database } from "../../platform/database.ts";

const standing = and(isNull(submissions.withdrawnAt), isNull(submissions.hiddenReason));

/** It reads the scope that the submission's view shows, so the list tells nobody more than the view does. */
function hasFlag(task: LoadedTask): SQL {
  const running = hasClosed(task) ? sql`0` : isNull(testSets.releasedAt);
  const live = sql`case when ${running} then json_extract(${jobs.summary}, '$.live.warnings') end`;
  return sql`instr(coalesce(${live}, json_extract(${jobs.summary}, '$.final.warnings')), ${JSON.stringify(STUFFING)})`;
}

/** A condition for `loadSubmissions`. */
export function filterSubmissions(db: Database, task: LoadedTask, filter: SubmissionFilter): SQL | undefined {
  const conditions: Record<SubmissionFilter, SQL | undefined> = {
    waiting: and(isNull(submissions.scoredAt), or(isNull(pendingJobs.id), ne(pendingJobs.status, "failed"))),
    failed: and(standing, eq(pendingJobs.status, "failed")),
    flagged: and(
      standing,
      eq(teams.status, "approved"),
      eq(submissions.stuffingCleared, false),
      hasFlag(task),
      isNotReplaced(db),
    ),
    cleared: eq(submissions.stuffingCleared, true),
    hidden: isNotNull(submissions.hiddenReason),
    withdrawn: isNotNull(submissions.withdrawnAt),
  };
  return conditions[filter];
}
