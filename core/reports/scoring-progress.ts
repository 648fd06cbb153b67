/** How far the scoring of a task has come, as the organiser's page and the terminal show it. */
import type { Table } from "./table.ts";

interface ProgressRow {
  slug: string;
  version: number;
  done: number;
  total: number;
  failed: number;
  settled: boolean;
  outdated: boolean;
}

function stateOf({ settled, outdated }: ProgressRow): string {
  return `${settled ? "settled" : "scoring"}${outdated ? ", can be re-scored" : ""}`;
}

/** A page fills the column `bar` with a progress bar. */
export function progressTable(rows: readonly ProgressRow[]): Table<ProgressRow> {
  return {
    rows,
    empty: "The task has no test set yet.",
    columns: [
      { id: "testSet", title: "Test set", terminalTitle: "test set", cell: ({ slug }) => slug },
      { id: "version", title: "Version", terminalTitle: "version", cell: ({ version }) => version },
      { id: "bar", title: "Progress", class: "wide-only" },
      {
        id: "scored",
        title: "Scored",
        terminalTitle: "scored",
        align: "right",
        cell: ({ done, total }) => `${done} of ${total}`,
      },
      { id: "failed", title: "Failed", terminalTitle: "failed", cell: ({ failed }) => failed },
      { id: "state", title: "state", only: ["terminal"], cell: stateOf },
    ],
  };
}

const BLOCKED = {
  board: "Its board still shows the earlier scores.",
  entry: "This entry is missing from its board.",
  publication: "The results cannot be published.",
};

interface FailureRow {
  submission: string;
  system: string;
  team: string;
  testSet: string;
  condition: string;
  attempts: number;
  error: string;
  blocks: (keyof typeof BLOCKED)[];
}

/** A page fills the column `submission` with a link, and `retry` with a button. */
export function failuresTable(rows: readonly FailureRow[], canRetry = false): Table<FailureRow> {
  return {
    rows,
    empty: "",
    columns: [
      {
        id: "submission",
        title: "Submission",
        terminalTitle: "failed submission",
        cell: ({ submission, team, testSet, condition }) => ({
          value: submission,
          note: [team, testSet, condition].join(", "),
        }),
      },
      { id: "attempts", title: "attempts", only: ["terminal"], cell: ({ attempts }) => attempts },
      { id: "blocks", title: "blocks", only: ["terminal"], cell: ({ blocks }) => blocks.join(", ") },
      {
        id: "reason",
        title: "Reason and effect",
        terminalTitle: "reason",
        cell: ({ error, blocks }) => ({
          value: error,
          note: blocks.map((what) => BLOCKED[what]).join(" ") || "It holds nothing up.",
        }),
      },
      { id: "retry", title: "Action", align: "right", only: canRetry ? ["page"] : [] },
    ],
  };
}
