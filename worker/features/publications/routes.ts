/** A publication freezes the official rankings of a closed task in R2, so that a paper can cite them. */

import { createRoute, z } from "@hono/zod-openapi";
import { and, eq } from "drizzle-orm";
import { count } from "../../../core/base/wording.ts";
import { findMetric } from "../../../core/metrics/registry.ts";
import { TaskPath } from "../../../schema/api/fields.ts";
import type { Findings } from "../../../schema/api/findings.ts";
import { toTime } from "../../../schema/api/instant.ts";
import { NewPublication, PublicationView, PublishedResults } from "../../../schema/api/publications.ts";
import { type Board, type Publication, publications } from "../../../schema/tables/boards.ts";
import { requireConfirmed } from "../../model/consequences.ts";
import { logged } from "../../model/log.ts";
import { forOrganisers, visibilityOf } from "../../model/policy.ts";
import { smallBody } from "../../model/request-limits.ts";
import { type ApiContext, json, jsonBody, REFUSALS, router, TASK } from "../../model/router.ts";
import { isClosed } from "../../model/schedule.ts";
import type { Services } from "../../model/services.ts";
import { type LoadedTask, officialMetric } from "../../model/tasks.ts";
import { type LoadedTestSet, testSetsOf } from "../../model/test-sets.ts";
import { boardsOfTrack, overallBoardsOf, setsBehind, tracksOf, viewTracks } from "../../model/tracks.ts";
import type { Database } from "../../platform/database.ts";
import { ApiError, notFound } from "../../platform/errors.ts";
import { readJson, writeFolder } from "../../platform/folders.ts";
import { newId } from "../../platform/ids.ts";
import { type BoardView, loadBoardView, rankingMetric } from "../boards/board-view.ts";
import { distinctMetrics } from "../boards/extra-metrics.ts";
import { viewLeaderboard, viewOverall } from "../boards/ranking.ts";
import { finishOverdueBoards, folderOf, refreshBoards } from "../boards/refresh.ts";
import { loadSnapshot } from "../boards/snapshot.ts";
import { loadFindings } from "../findings/findings.ts";
import { scoringProgress } from "../scoring/progress.ts";

type FrozenResults = Omit<PublishedResults, keyof PublicationView>;

async function officialSets(db: Database, task: LoadedTask): Promise<LoadedTestSet[]> {
  return (await testSetsOf(db, task)).filter(({ development }) => !development);
}

async function requireFinished(services: Services, task: LoadedTask): Promise<void> {
  const sets = await officialSets(services.db, task);
  if (!sets.length) throw new ApiError(409, "nothing_to_publish", "The task has no test set, development sets aside.");
  const open = sets.find((set) => !isClosed(task, set));
  if (open)
    throw new ApiError(409, "not_closed", `"${open.slug}" is not closed. Wait for the deadline, or release it.`);
  await refreshBoards(services, task.id);
  await finishOverdueBoards(services, task.id);
  const { testSets, failures } = await scoringProgress(services.db, task);
  const official = testSets.filter(({ slug }) => sets.some((set) => set.slug === slug));
  const busy = official.find(({ settled }) => !settled);
  if (busy)
    throw new ApiError(409, "still_scoring", `"${busy.slug}" is still being scored. Try again when that is done.`);
  if (official.some(({ failed }) => failed)) {
    const ids = failures
      .map(({ submission }) => submission)
      .slice(0, 20)
      .join(", ");
    throw new ApiError(
      409,
      "scoring_failed",
      `These submissions could not be scored. Retry or hide them first: ${ids}.`,
    );
  }
}

/** An entry that lacks its official score has no rank yet, and would go without one for good. */
async function requireOfficialScores(services: Services, task: LoadedTask): Promise<void> {
  // A test set's row names the snapshots of its boards, so it is read again now that those are built.
  for (const set of await officialSets(services.db, task)) {
    const metric = officialMetric(task, set.track);
    if (findMetric(metric)) continue;
    const pending: string[] = [];
    for (const board of set.boards) {
      const { entries } = await loadSnapshot(services, await folderOf(services, board));
      pending.push(...entries.flatMap((entry) => (entry.pending?.includes(metric) ? entry.submission : [])));
    }
    if (pending.length === 0) continue;
    const cause = `On "${set.slug}", the official metric ${metric} is pending for ${count(pending.length, "submission")}.`;
    const cure = `Run its scorer, or hide those that it cannot score: ${pending.slice(0, 20).join(", ")}.`;
    throw new ApiError(409, "metric_pending", `${cause} ${cure}`);
  }
}

/** Gives the official rankings, exactly as a visitor sees them now. */
async function freeze(services: Services, task: LoadedTask): Promise<FrozenResults> {
  const sets = await officialSets(services.db, task);
  const open = (board: Board, behind: LoadedTestSet[]): Promise<BoardView> =>
    loadBoardView(services, task, board, visibilityOf({ role: "visitor" }, task, behind), "primary");
  const frozen: Omit<FrozenResults, "externalMetrics"> = {
    task: { slug: task.slug, title: task.title },
    boards: [],
    overall: [],
    tracks: task.tracks.length > 0 ? viewTracks(task, sets) : undefined,
  };
  for (const set of sets) {
    for (const board of set.boards) frozen.boards.push({ ...viewLeaderboard(await open(board, [set])), late: [] });
  }
  for (const board of await overallBoardsOf(services.db, task, sets)) {
    const boardView = await open(board, setsBehind(board, sets));
    // A test set without references and one without terms have no metric in common to rank by.
    if (!rankingMetric(boardView)) continue;
    if (board.direction === null) frozen.overall.push(viewOverall(boardView));
    else frozen.directions = [...(frozen.directions ?? []), viewOverall(boardView)];
  }
  const findings: Findings[] = [];
  for (const track of tracksOf(task, sets).filter((each) => each.sets.length > 0)) {
    const overallBoards = await boardsOfTrack(services.db, task, sets, track);
    const visibility = visibilityOf({ role: "visitor" }, task, track.sets);
    findings.push(await loadFindings(services, task, { track, overallBoards }, visibility, "primary"));
  }
  return {
    ...frozen,
    findings,
    externalMetrics: distinctMetrics(frozen.boards.flatMap((board) => board.externalMetrics)),
  };
}

function viewPublication(task: LoadedTask, { number, label, createdAt }: Publication): PublicationView {
  return { number, label, publishedAt: toTime(createdAt), url: `/results/${task.slug}/${number}` };
}

async function loadPublished(
  services: Services,
  task: LoadedTask,
  publication: Publication,
): Promise<PublishedResults> {
  return {
    ...viewPublication(task, publication),
    ...(await readJson<FrozenResults>(services, publication.folder, "results.json")),
  };
}

export async function publish(c: ApiContext, { label, confirmed }: NewPublication): Promise<PublicationView> {
  const { services, task } = c.var;
  const { db } = services;
  const number = (await db.$count(publications, eq(publications.taskId, task.id))) + 1;
  if (number > 1 && !label) {
    throw new ApiError(
      422,
      "label_needed",
      "The results were published before. Give this revision a label that says what changed.",
    );
  }
  await requireFinished(services, task);
  await requireOfficialScores(services, task);
  const address = `/results/${task.slug}/${number}`;
  const effect =
    number > 1 ? `They replace publication ${number - 1} as the latest results` : "The task can never be opened again";
  requireConfirmed(
    { publication: `The official rankings become public for good at ${address}. ${effect}.` },
    confirmed,
  );
  const folder = await writeFolder(services, "publications", {
    "results.json": JSON.stringify(await freeze(services, task)),
  });
  const publication = {
    id: newId(),
    taskId: task.id,
    number,
    label: label ?? "Official results",
    folder,
    createdAt: Date.now(),
  };
  await db.batch([
    db.insert(publications).values(publication),
    ...logged(c, "task.publish", { number, label: publication.label }),
  ]);
  return viewPublication(task, publication);
}

export const publicationRoutes = router()
  .openapi(
    createRoute({
      method: "post",
      path: `${TASK}/publications`,
      summary: "Freeze the official rankings of a closed task at a permanent URL",
      middleware: [forOrganisers, smallBody],
      request: { params: TaskPath, body: { ...jsonBody(NewPublication), required: false } },
      responses: { 201: json(PublicationView, "Published"), ...REFUSALS },
    }),
    async (c) => c.json(await publish(c, c.req.valid("json")), 201),
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/publications`,
      summary: "List a task's published results",
      request: { params: TaskPath },
      responses: { 200: json(z.object({ publications: z.array(PublicationView) }), "Oldest first"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const rows = await services.db
        .select()
        .from(publications)
        .where(eq(publications.taskId, task.id))
        .orderBy(publications.number);
      return c.json({ publications: rows.map((row) => viewPublication(task, row)) }, 200);
    },
  )
  .openapi(
    createRoute({
      method: "get",
      path: `${TASK}/publications/{number}`,
      summary: "Read published results, which never change",
      request: { params: TaskPath.extend({ number: z.coerce.number().int() }) },
      responses: { 200: json(PublishedResults, "The results"), ...REFUSALS },
    }),
    async (c) => {
      const { services, task } = c.var;
      const { number } = c.req.valid("param");
      const publication = await services.db
        .select()
        .from(publications)
        .where(and(eq(publications.taskId, task.id), eq(publications.number, number)))
        .get();
      if (!publication) throw notFound(`publication ${number} of this task`);
      return c.json(await loadPublished(services, task, publication), 200);
    },
  );
