/** Chooses the overall ranking that a task's page shows, and the tabs that lead to the others. */
import { parseResponse } from "hono/client";
import type { Overall, TaskView, TrackView } from "../../../../worker/api-types.ts";
import { type ApiClient, findTrack } from "../../client/api.ts";
import { unlessRefused } from "../../client/problem.ts";
import { type BoardChoices, selectionOf } from "../boards/view.ts";

/** A task that counts one test set shows no overall ranking, since it would repeat the board. */
export function showsOverall({ tracks }: TaskView): boolean {
  return tracks.flatMap(({ testSets }) => testSets).length > 1;
}

/** Gives the directions that have a ranking of their own: those with several of the track's test sets, but not all. */
export function rankedDirections(task: TaskView, track: TrackView, condition: string): string[] {
  const sets = task.testSets.filter((set) => track.testSets.includes(set.slug) && set.conditions.includes(condition));
  const byDirection = Map.groupBy(sets, ({ langs }) => langs);
  return [...byDirection].flatMap(([langs, { length }]) => (length > 1 && length < sets.length ? langs : []));
}

/** Gives nothing where the track has no test set, or they have no metric in common: one lacks references, and another terms. */
export async function loadOverall(api: ApiClient, task: TaskView, choices: BoardChoices): Promise<Overall | undefined> {
  const { metric, track, direction } = choices;
  if (!showsOverall(task) || findTrack(task, track).testSets.length === 0) return undefined;
  const query = { ...selectionOf(choices), metric, track, direction };
  const call = parseResponse(api.tasks[":task"].overall.$get({ param: { task: task.slug }, query }));
  return unlessRefused(metric ? [] : ["metric_absent"], call);
}
