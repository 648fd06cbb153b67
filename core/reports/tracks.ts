/** The table of a task's tracks, the grouping of its test sets by track, and the words that say what an overall ranking is the mean of. */

import { type LabelOf, metricLabel } from "./labels.ts";
import type { Heading, Table } from "./table.ts";

export const WEIGHED_EQUALLY = { test_sets: "Test sets", directions: "Language directions" };

type Weighting = keyof typeof WEIGHED_EQUALLY;

interface TrackRow {
  /** The implicit track has none. */
  slug: string | null;
  title: string;
  metric: string;
  weighting: Weighting;
  testSets: string[];
}

export function tracksTable<Row extends TrackRow>(rows: readonly Row[], labelOf: LabelOf = metricLabel): Table<Row> {
  return {
    rows,
    columns: [
      { id: "slug", title: "track", only: ["terminal"], cell: ({ slug }) => slug },
      {
        id: "title",
        title: "Track",
        terminalTitle: "title",
        cell: ({ title, slug }) => ({ value: title, note: slug ?? "" }),
      },
      { id: "metric", title: "ranked by", only: ["terminal"], cell: ({ metric }) => metric },
      { id: "metricName", title: "Ranked by", only: ["page"], cell: ({ metric }) => labelOf(metric).name },
      {
        id: "weighting",
        title: "Weighs equally",
        terminalTitle: "weighs equally",
        class: "wide-only",
        cell: (row) => WEIGHED_EQUALLY[row.weighting],
      },
      {
        id: "testSets",
        title: "Test sets",
        terminalTitle: "test sets",
        cell: ({ testSets }) => testSets.join(", ") || null,
      },
    ],
  };
}

export interface TaskInTracks<Set> {
  tracks: readonly TrackRow[];
  testSets: readonly Set[];
}

/** Gives the official metrics of a task's tracks, each once. */
export function officialMetrics({ tracks }: TaskInTracks<unknown>): string[] {
  return [...new Set(tracks.map(({ metric }) => metric))];
}

interface InTrack {
  track: string | null;
}

/** The test sets of one track, with those that it does not rank overall. */
export interface TrackGroup<Set> {
  slug: string | null;
  /** This is empty in a task that declares no track. */
  title: string;
  testSets: Set[];
}

/** Groups a task's test sets by track, with those in none last. A track that has none is left out. */
export function groupByTrack<Set extends InTrack>(task: TaskInTracks<Set>): TrackGroup<Set>[] {
  const declared = task.tracks.filter(({ slug }) => slug !== null);
  return [...declared, { slug: null, title: declared.length > 0 ? "Other test sets" : "" }]
    .map(({ slug, title }) => ({ slug, title, testSets: task.testSets.filter(({ track }) => track === slug) }))
    .filter(({ testSets }) => testSets.length > 0);
}

/** Gives the heading that a test set's row stands under, for a table's `sectionOf`. */
export function trackHeading(task: TaskInTracks<InTrack>, { track }: InTrack): Heading | undefined {
  const title = groupByTrack(task).find(({ slug }) => slug === track)?.title;
  return title ? { title } : undefined;
}

/** Says how a ranking weighs its test sets, unless it takes their plain mean. */
export function weightingNote({ weighting }: { weighting?: Weighting }): string | undefined {
  return weighting === "directions" ? "Each language direction weighs the same." : undefined;
}
