/** What pages say of a task's tracks. A task that declares none reads as if there were no such thing. */
import { isHumanId } from "../../../../core/metrics/external.ts";
import { METRICS } from "../../../../core/metrics/registry.ts";
import { labelsWith } from "../../../../core/reports/labels.ts";
import { officialMetrics } from "../../../../core/reports/tracks.ts";
import type { TaskView, TestSetView, TrackView } from "../../../../worker/api-types.ts";

export type DeclaredTrack = TrackView & { slug: string };

export function declaredTracks({ tracks }: TaskView): DeclaredTrack[] {
  return tracks.flatMap(({ slug, ...track }) => (slug === null ? [] : { ...track, slug }));
}

/** Gives nothing for a test set that is in no declared track. */
export function trackOf(task: TaskView, { track }: Pick<TestSetView, "track">): DeclaredTrack | undefined {
  return declaredTracks(task).find(({ slug }) => slug === track);
}

export function officialMetricOf(task: TaskView, testSet: Pick<TestSetView, "track">): string {
  return trackOf(task, testSet)?.metric ?? task.metric;
}

export function describeMetrics(task: TaskView): string {
  const labelOf = labelsWith(task.externalMetrics);
  if (officialMetrics(task).length === 1) return labelOf(task.tracks[0].metric).name;
  return task.tracks.map(({ title, metric }) => `${labelOf(metric).name} in “${title}”`).join("; ");
}

/** Gives the options of a `Select` for an official metric. The scores of raters cannot be one. */
export function rankingOptions(task: TaskView): Record<string, string> {
  const labelOf = labelsWith(task.externalMetrics);
  const external = task.externalMetrics.filter(({ id }) => !isHumanId(id));
  // A metric that went with its test set may still be the official one, and a form must be able to show that.
  const ids = [...METRICS.filter(({ canRank }) => canRank), ...external].map(({ id }) => id);
  return Object.fromEntries([...ids, task.metric, ...officialMetrics(task)].map((id) => [id, labelOf(id).name]));
}
