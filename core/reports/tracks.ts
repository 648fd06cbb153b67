/** The table of a task's tracks, and the words that say what an overall ranking is the mean of. */
import { type LabelOf, metricLabel } from "./labels.ts";
import type { Table } from "./table.ts";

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
      { id: "weighting", title: "Weighs equally", class: "wide-only", cell: (row) => WEIGHED_EQUALLY[row.weighting] },
      { id: "testSets", title: "Test sets", cell: ({ testSets }) => testSets.join(", ") || null },
    ],
  };
}

/** Says how a ranking weighs its test sets, unless it takes their plain mean. */
export function weightingNote({ weighting }: { weighting?: Weighting }): string | undefined {
  return weighting === "directions" ? "Each language direction weighs the same." : undefined;
}
