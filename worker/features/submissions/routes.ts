import { createRoute, z } from "@hono/zod-openapi";
import { and, eq, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import { type Flag, flagsIn } from "../../../core/flags/flags.ts";
import { VersionQuery } from "../../../schema/api/boards.ts";
import { blankable, IdPath, TaskPath } from "../../../schema/api/fields.ts";
import { Checklist, SubmissionChanges, SubmissionFilter, SubmissionView } from "../../../schema/api/submissions.ts";
import { TeamPath } from "../../../schema/api/teams.ts";
import { jobs, submissions } from "../../../schema/tables/submissions.ts";
import { teams } from "../../../schema/tables/tasks.ts";
import { testSets } from "../../../schema/tables/test-sets.ts";
import { clearanceOf, clearedFlags, hasClearance, hasStandingFlag } from "../../model/flags.ts";
import { retryFailedJobs, sendDueJobs } from "../../model/jobs.ts";
import { logged } from "../../model/log.ts";
import { openSentFile } from "../../model/output-files.ts";
import {
  denied,
  forOrganisers,
  forParticipants,
  isOrganiser,
  requireOwnerOrOrganiser,
  seesOutputsOf,
  teamOf,
  visibilityOf,
} from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, download, FILE, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { hasClosed, isLate, passedAt } from "../../model/schedule.ts";
import {
  findSubmission,
  isNotReplaced,
  type LoadedSubmission,
  loadSubmissions,
  pendingJobs,
} from "../../model/submissions.ts";
import type { LoadedTask } from "../../model/tasks.ts";
import { requireTeam } from "../../model/teams.ts";
import type { Database, Statement } from "../../platform/database.ts";
import { ApiError } from "../../platform/errors.ts";
import { submissionAt } from "../boards/earlier-versions.ts";
import { loadExtrasOf } from "../boards/extra-metrics.ts";
import { changeBoards } from "../boards/refresh.ts";
import { loadChecklist } from "./checklist.ts";
import { viewSubmission } from "./view.ts";

const standing = and(isNull(submissions.withdrawnAt), isNull(submissions.hiddenReason));

/** Looks for a flag in the scope that the submission's view shows, so the list tells nobody more than the view does. */
function hasFlag(task: LoadedTask): SQL | undefined {
  const running = hasClosed(task) ? sql`0` : isNull(testSets.releasedAt);
  const live = sql`case when ${running} then json_extract(${jobs.summary}, '$.live.warnings') end`;
  return hasStandingFlag(sql`coalesce(${live}, json_extract(${jobs.summary}, '$.final.warnings'))`);
}

/** Gives the filter as a condition for `loadSubmissions`. */
function filterSubmissions(db: Database, task: LoadedTask, filter: SubmissionFilter): SQL | undefined {
  const conditions: Record<SubmissionFilter, SQL | undefined> = {
    waiting: and(isNull(submissions.scoredAt), or(isNull(pendingJobs.id), ne(pendingJobs.status, "failed"))),
    failed: and(standing, eq(pendingJobs.status, "failed")),
    flagged: and(standing, eq(teams.status, "approved"), hasFlag(task), isNotReplaced(db)),
    cleared: hasClearance,
    hidden: isNotNull(submissions.hiddenReason),
    withdrawn: isNotNull(submissions.withdrawnAt),
  };
  return conditions[filter];
}

const PAGE = 200;

const ListQuery = z.object({
  testset: blankable(z.string()),
  team: blankable(z.string()).describe("For an organiser: a team's id or name."),
  only: blankable(SubmissionFilter),
  offset: z.coerce.number().int().min(0).optional(),
  limit: z.coerce.number().int().min(1).max(PAGE).optional(),
});

const ONE_SUBMISSION = { 200: json(SubmissionView, "The submission"), ...REFUSALS };

async function viewAll(c: ApiContext, all: LoadedSubmission[]): Promise<SubmissionView[]> {
  const { services, actor, task } = c.var;
  const extrasOf = await loadExtrasOf(services, all);
  return all.map((loaded) => viewSubmission(task, loaded, visibilityOf(actor, task, [loaded.set]), extrasOf(loaded)));
}

async function view(c: ApiContext, loaded: LoadedSubmission): Promise<SubmissionView> {
  return (await viewAll(c, [loaded]))[0];
}

/** Changes the submission of the path, and gives it as it then stands. */
async function change(
  c: ApiContext,
  statement: Statement,
  action: string,
  details: object = {},
): Promise<SubmissionView> {
  const { services, task, submission: loaded } = c.var;
  const { submission, team, system, board } = loaded;
  const entry = logged(c, action, { submission: submission.id, team: team.name, system: system.name, ...details });
  await changeBoards(services, task, [statement, ...entry], board);
  return view(c, (await findSubmission(services.db, submission.id)) ?? loaded);
}

/** Gives the flags that are cleared after a change, or nothing if the change leaves them alone. */
function clearedAfter({ submission, result }: LoadedSubmission, changes: SubmissionChanges): Flag[] | undefined {
  if (changes.stuffingCleared === undefined) return changes.clearedFlags;
  if (!changes.stuffingCleared) return [];
  // A program that sends this field expects the entry to be ranked, whichever flags it has now.
  return ["term_stuffing", ...clearedFlags(submission), ...flagsIn(result?.summary?.final.warnings ?? [])];
}

export const submissionRoutes = router()
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/teams/{team}/checklist`,
      summary: "See which test sets and conditions a team has filled, with its dates and quota for each",
      request: { params: TeamPath },
      responses: { 200: json(z.object({ checklist: Checklist }), "The checklist"), ...REFUSALS },
    }),
    async (c) => {
      const team = await requireTeam(c, c.req.valid("param").team);
      return c.json({ checklist: await loadChecklist(c.var.services, c.var.task, team) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/submissions`,
      summary: `List a team's submissions, or for an organiser all, newest first and up to ${PAGE} at a time`,
      middleware: [forParticipants],
      request: { params: TaskPath, query: ListQuery },
      responses: {
        200: json(z.object({ submissions: z.array(SubmissionView), more: z.boolean() }), "The submissions"),
        ...REFUSALS,
      },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { limit = PAGE, ...query } = c.req.valid("query");
      const team = query.team ? await requireTeam(c, query.team) : teamOf(actor, task);
      const where = and(
        eq(teams.taskId, task.id),
        team && eq(teams.id, team.id),
        query.testset ? eq(testSets.slug, query.testset) : undefined,
        query.only && filterSubmissions(services.db, task, query.only),
      );
      const found = await loadSubmissions(services.db, where, limit + 1, query.offset);
      return c.json({ submissions: await viewAll(c, found.slice(0, limit)), more: found.length > limit }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/submissions/{id}",
      summary: "Read a submission's status and scores",
      request: { params: IdPath, query: VersionQuery },
      responses: ONE_SUBMISSION,
    }),
    async (c) => c.json(await view(c, await submissionAt(c, c.req.valid("query").version)), 200),
  )
  .openapi(
    createRoute({
      method: "get",
      path: "/submissions/{id}/file",
      summary: "Download a submission's file, as it was sent",
      request: { params: IdPath },
      responses: { 200: FILE, ...REFUSALS },
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { submission, team, set } = c.var.submission;
      if (!seesOutputsOf(visibilityOf(actor, task, [set]), team.id)) {
        throw denied(
          actor,
          "An output is its own team's until the test set is released, and in a task with pseudonyms or blind scores until the task closes.",
        );
      }
      return download((await openSentFile(services, submission)).body, submission.fileName);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/submissions/{id}/withdraw",
      summary: "Take a submission off its board; sending the file again reinstates it",
      request: { params: IdPath },
      responses: ONE_SUBMISSION,
    }),
    async (c) => {
      const { services, actor, task } = c.var;
      const { submission, team, set, board } = c.var.submission;
      requireOwnerOrOrganiser(actor, task, team.id);
      const slot = { task, team, set, condition: board.condition };
      if (!isOrganiser(actor, task) && passedAt(Date.now(), slot) && !isLate(submission, slot)) {
        throw new ApiError(
          403,
          "frozen",
          "Entries are frozen since the close. Only the organiser can withdraw one now.",
        );
      }
      const withdrawal = services.db
        .update(submissions)
        .set({ withdrawnAt: submission.withdrawnAt ?? Date.now() })
        .where(eq(submissions.id, submission.id));
      return c.json(await change(c, withdrawal, "submission.withdraw"), 200);
    },
  )
  .openapi(
    createRoute({
      method: "patch",
      path: "/submissions/{id}",
      summary: "Hide an entry with a reason, or clear its flags",
      middleware: [forOrganisers, smallBody],
      request: { params: IdPath, body: jsonBody(SubmissionChanges) },
      responses: ONE_SUBMISSION,
    }),
    async (c) => {
      const { id } = c.var.submission.submission;
      const changes = c.req.valid("json");
      const cleared = clearedAfter(c.var.submission, changes);
      const update = c.var.services.db
        .update(submissions)
        .set({ id, hiddenReason: changes.hiddenReason, ...(cleared && clearanceOf(cleared)) })
        .where(eq(submissions.id, id));
      return c.json(await change(c, update, "submission.change", changes), 200);
    },
  )
  .openapi(
    createRoute({
      method: "post",
      path: "/submissions/{id}/retry",
      summary: "Score a submission again after a failure",
      middleware: [forOrganisers],
      request: { params: IdPath },
      responses: ONE_SUBMISSION,
    }),
    async (c) => {
      const { services } = c.var;
      const { submission, pending } = c.var.submission;
      if (pending?.status !== "failed")
        throw new ApiError(409, "not_failed", "This submission has no failed scoring to retry.");
      const retried = await change(c, retryFailedJobs(services.db, [submission.id]), "submission.retry");
      await sendDueJobs(services);
      return c.json(retried, 200);
    },
  );
