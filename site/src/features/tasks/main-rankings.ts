/**
 * What the home page says of a task. It reads the same rankings as the task's page, so the policy holds here too. Each
 * costs a call, so a page has few tasks, and a task few tracks.
 */
import { parseResponse } from "hono/client";
import type { Leaderboard, Overall, TaskView } from "../../../../worker/api-types.ts";
import type { ApiClient } from "../../client/api.ts";
import { boardPath, findingsPath, taskPath, withQuery } from "../../client/paths.ts";
import { problemOf } from "../../client/problem.ts";

export const TASKS_ON_A_PAGE = 8;
export const TRACKS_SHOWN = 4;

export interface MainRanking {
  /** This is left out for a task that declares no track. */
  title?: string;
  /** The whole ranking is on this page. */
  href: string;
  /** A test set that counts towards no track has no page of findings. */
  findings?: string;
  /** Where there is no ranking, this is the API's reason. */
  ranking: Leaderboard | Overall | string;
  hasConditions: boolean;
}

type Track = Pick<TaskView["tracks"][number], "slug" | "title" | "testSets" | "conditions">;

/** Gives the tracks that have test sets. Where no test set counts towards one, the first stands for the task. */
export function rankedTracks({ tracks, testSets, title }: TaskView): Track[] {
  const filled = tracks.filter((track) => track.testSets.length > 0);
  if (filled.length > 0) return filled;
  return testSets.slice(0, 1).map(({ slug, conditions }) => ({ slug: null, title, testSets: [slug], conditions }));
}

async function loadRanking(api: ApiClient, task: TaskView, track: Track): Promise<MainRanking> {
  const calls = api.tasks[":task"];
  const [set] = track.testSets;
  const query = { track: track.slug ?? undefined };
  const isOverall = track.testSets.length > 1;
  const call = isOverall
    ? parseResponse(calls.overall.$get({ param: { task: task.slug }, query }))
    : parseResponse(calls.testsets[":set"].leaderboard.$get({ param: { task: task.slug, set }, query: {} }));
  return {
    title: track.title === task.title ? undefined : track.title,
    href: isOverall ? `${withQuery(taskPath(task.slug), query)}#overall` : boardPath(task.slug, set),
    findings: task.tracks.some(({ testSets }) => testSets.includes(set))
      ? findingsPath(task.slug, "findings", query)
      : undefined,
    // One task's trouble must not take the page from the others.
    ranking: await call.catch((error: unknown) => problemOf(error).detail),
    hasConditions: track.conditions.length > 1,
  };
}

export function loadMainRankings(api: ApiClient, task: TaskView): Promise<MainRanking[]> {
  const tracks = rankedTracks(task).slice(0, TRACKS_SHOWN);
  return Promise.all(tracks.map((track) => loadRanking(api, task, track)));
}

export interface Deadline {
  at: string;
  /** These end then. The list is empty for the deadline of the whole task. */
  conditions: string[];
}

export function nextDeadline(
  { state, closesAt, conditions }: Pick<TaskView, "state" | "closesAt" | "conditions">,
  now: number,
): Deadline | undefined {
  const [at] = [closesAt, ...conditions.map((condition) => condition.closesAt)]
    .filter((time) => time !== null)
    .filter((time) => Date.parse(time) >= now)
    .toSorted((a, b) => Date.parse(a) - Date.parse(b));
  if (state === "closed" || at === undefined) return undefined;
  const ending = at === closesAt ? [] : conditions.filter((condition) => condition.closesAt === at);
  return { at, conditions: ending.map(({ name }) => name) };
}
