/** The list of a task's submissions. */
import type { MetricLabel } from "./labels.ts";
import { type Cell, type Column, inTerminal, type Table } from "./table.ts";

interface SubmissionRow {
  id: string;
  system: string;
  team: string;
  testSet: string;
  condition: string;
  arrivedAt: string | null;
  status: string;
  flags: string[];
  late: boolean;
  withdrawn: boolean;
  hiddenReason: string | null;
  scores: Record<string, number | null | undefined>;
  /** These external metrics have yet to score it. */
  pending: string[];
}

/** Gives a submission's status, and then whatever else has happened to it. */
export function statesOf({ status, flags, late, withdrawn, hiddenReason }: SubmissionRow): string[] {
  const states = { [status]: true, flagged: flags.length > 0, late, withdrawn, hidden: hiddenReason !== null };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? state : []));
}

function scoreColumn({ id, name, kind }: MetricLabel): Column<SubmissionRow> {
  const cell = ({ scores, pending }: SubmissionRow): Cell =>
    pending.includes(id) ? { value: null, text: "pending", class: "small muted" } : { value: scores[id] };
  return { id: `by-${id}`, title: name, terminalTitle: id, kind, decimals: 2, cell };
}

/** A page adds the states to `system`, the condition to `testSet`, and the reader's time zone to `arrived`. */
export function submissionsTable<Row extends SubmissionRow>(rows: readonly Row[], metrics: MetricLabel[]): Table<Row> {
  return {
    rows,
    empty: "No submission yet. Send one with `termboard submit`.",
    columns: [
      inTerminal("id", ({ id }) => id),
      {
        id: "system",
        title: "System and team",
        terminalTitle: "system",
        cell: ({ system, team }) => ({ value: system, note: team === system ? undefined : team }),
      },
      inTerminal("team", ({ team }) => team),
      { id: "testSet", title: "Test set", terminalTitle: "test set", cell: ({ testSet }) => testSet },
      inTerminal("condition", ({ condition }) => condition),
      {
        id: "arrived",
        title: "Arrived",
        terminalTitle: "arrived",
        class: "wide-only",
        cell: ({ arrivedAt }) => ({ value: arrivedAt, class: "small muted" }),
      },
      inTerminal("status", (row) => statesOf(row).join(", ")),
      ...metrics.map(scoreColumn),
    ],
  };
}
