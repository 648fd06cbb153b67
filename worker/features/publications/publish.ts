import { eq } from "drizzle-orm";
import { toTime } from "../../../schema/api/instant.ts";
import type { NewPublication, PublicationView, PublishedResults } from "../../../schema/api/publications.ts";
import { type Board, type Publication, publications } from "../../../schema/tables/boards.ts";
import { ApiError } from "../../platform/http/problems.ts";
import type { ApiContext } from "../../platform/http/router.ts";
import type { Services } from "../../platform/services.ts";
import type { Database } from "../../platform/storage/database.ts";
import { readJson, writeFolder } from "../../platform/storage/folders.ts";
import { newId } from "../../platform/storage/ids.ts";
import { sightOf } from "../access/policy.ts";
import { distinctMetrics } from "../boards/providers.ts";
import { viewLeaderboard, viewOverall } from "../boards/ranking.ts";
import { finishOverdueBoards, refreshBoards } from "../boards/refresh.ts";
import { openViewing, overallBoardsOf, setsBehind, type Viewing } from "../boards/viewing.ts";
import { scoringProgress } from "../scoring/progress.ts";
import { requireConfirmed } from "../tasks/consequences.ts";
import { logged } from "../tasks/log.ts";
import type { LoadedTask } from "../tasks/lookup.ts";
import { isClosed } from "../tasks/schedule.ts";
import { type LoadedTestSet, testSetsOf } from "../test-sets/lookup.ts";

type Frozen = Omit<PublishedResults, keyof PublicationView>;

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

/** The official rankings, exactly as a visitor sees them now. */
async function freeze(services: Services, task: LoadedTask): Promise<Frozen> {
  const sets = await officialSets(services.db, task);
  const open = (board: Board, behind: LoadedTestSet[]): Promise<Viewing> =>
    openViewing(services, task, board, sightOf({ role: "visitor" }, task, behind), "primary");
  const frozen: Omit<Frozen, "externalMetrics"> = {
    task: { slug: task.slug, title: task.title },
    boards: [],
    overall: [],
  };
  for (const set of sets) {
    for (const board of set.boards) frozen.boards.push({ ...viewLeaderboard(await open(board, [set])), late: [] });
  }
  for (const board of await overallBoardsOf(services.db, task))
    frozen.overall.push(viewOverall(await open(board, setsBehind(board, sets))));
  return { ...frozen, externalMetrics: distinctMetrics(frozen.boards.flatMap((board) => board.externalMetrics)) };
}

export function viewPublication(task: LoadedTask, { number, label, createdAt }: Publication): PublicationView {
  return { number, label, publishedAt: toTime(createdAt), url: `/results/${task.slug}/${number}` };
}

export async function loadPublished(
  services: Services,
  task: LoadedTask,
  publication: Publication,
): Promise<PublishedResults> {
  return {
    ...viewPublication(task, publication),
    ...(await readJson<Frozen>(services, publication.folder, "results.json")),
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
