/** What pages say of a task's tracks. A task that declares none reads as if there were no such thing. */
import { metricLabel } from "../../../../core/reports/labels.ts";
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

/** Gives the official metrics of a task's tracks, each once. */
export function officialMetrics({ tracks }: TaskView): string[] {
  return [...new Set(tracks.map(({ metric }) => metric))];
}

export function describeMetrics(task: TaskView): string {
  if (officialMetrics(task).length === 1) return metricLabel(task.tracks[0].metric).name;
  return task.tracks.map(({ title, metric }) => `${metricLabel(metric).name} in “${title}”`).join("; ");
}

/** The test sets of one track, with those that it does not rank overall. */
export interface TrackGroup {
  slug: string | null;
  /** This is empty in a task that declares no track. */
  title: string;
  testSets: TestSetView[];
}

/** Groups a task's test sets by track, with those in none last. A track that has none is left out. */
export function groupByTrack(task: TaskView): TrackGroup[] {
  const declared = declaredTracks(task);
  return [...declared, { slug: null, title: declared.length > 0 ? "Other test sets" : "" }]
    .map(({ slug, title }) => ({ slug, title, testSets: task.testSets.filter(({ track }) => track === slug) }))
    .filter(({ testSets }) => testSets.length > 0);
}

/** Gives the heading that a test set's row stands under, for a table's `sectionOf`. */
export function trackHeading(task: TaskView, { track }: Pick<TestSetView, "track">): { title: string } | undefined {
  const title = groupByTrack(task).find(({ slug }) => slug === track)?.title;
  return title ? { title } : undefined;
}
