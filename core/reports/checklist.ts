/** A team's checklist says what the team has sent to each board, and what it may still send. */
import { inTerminal, type Table } from "./table.ts";

interface ChecklistRow {
  testSet: string;
  track: string | null;
  condition: string;
  filled: boolean;
  systems: string[];
  /** The organiser has taken these systems off the board. */
  hidden: string[];
  state: "upcoming" | "open" | "closed";
  opensAt: string | null;
  closesAt: string | null;
  quota: { left: number; limit: number; leftToday: number | null };
}

/** A page fills the column `board` with a link and its dates, and `submit` with the links to the source and the form. */
export function checklistTable<Row extends ChecklistRow>(rows: readonly Row[]): Table<Row> {
  const hasDailyQuota = rows.some(({ quota }) => quota.leftToday !== null);
  const hasHidden = rows.some(({ hidden }) => hidden.length > 0);
  const hasTracks = rows.some(({ track }) => track !== null);
  return {
    rows,
    empty: "The task has no test set yet.",
    columns: [
      { id: "board", title: "Board" },
      inTerminal("track", ({ track }) => track, hasTracks),
      inTerminal("test set", ({ testSet }) => testSet),
      inTerminal("condition", ({ condition }) => condition),
      inTerminal("state", ({ state, opensAt }) => (state === "upcoming" ? `opens ${opensAt}` : state)),
      inTerminal("closes", ({ closesAt }) => closesAt ?? "never"),
      {
        id: "systems",
        title: "Your systems",
        terminalTitle: "systems",
        cell: ({ filled, systems, hidden }) => ({
          value: filled ? systems.join(", ") : "MISSING",
          note: hidden.length > 0 ? `Hidden by the organiser: ${hidden.join(", ")}` : undefined,
        }),
      },
      inTerminal("hidden", ({ hidden }) => hidden.join(", "), hasHidden),
      {
        id: "quota",
        title: "Quota left",
        terminalTitle: "quota left",
        align: "right",
        cell: ({ quota: { left, limit, leftToday } }) => ({
          value: `${left} of ${limit}`,
          note: leftToday === null ? undefined : `${leftToday} for now`,
        }),
      },
      inTerminal("today", ({ quota }) => quota.leftToday, hasDailyQuota),
      { id: "submit", title: "Output", align: "right" },
    ],
  };
}
