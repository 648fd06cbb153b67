/** The lists of a task's teams and of its named organisers. */
import { inTerminal, type Table } from "./table.ts";

export const TEAM_STATUSES = { pending: "Waiting", approved: "Approved", rejected: "Rejected" };

interface TeamRow {
  id: string;
  name: string;
  contact: string;
  status: keyof typeof TEAM_STATUSES;
  baseline: boolean;
  hasToken: boolean;
  extension: string | null;
  extraQuota: number;
  systems: unknown[];
}

/** Baselines are sent by an organiser, so their team needs no token. */
function marksOf({ baseline, hasToken }: TeamRow): string[] {
  if (baseline) return ["baselines"];
  return hasToken ? [] : ["no token"];
}

/** The teams that wait for approval come first. A page fills their `status` with buttons. */
export function teamsTable<Row extends TeamRow>(teams: readonly Row[], linkTo?: (id: string) => string): Table<Row> {
  return {
    rows: teams.toSorted((a, b) => Number(b.status === "pending") - Number(a.status === "pending")),
    empty: "No team has joined yet.",
    columns: [
      inTerminal("id", ({ id }) => id),
      {
        id: "team",
        title: "Team",
        terminalTitle: "team",
        cell: (team) => ({
          value: team.name,
          href: linkTo?.(team.id),
          note: team.contact,
          tags: [...marksOf(team), team.extension && "extension", team.extraQuota > 0 && `quota +${team.extraQuota}`],
        }),
      },
      inTerminal("status", (team) => [team.status, ...marksOf(team)].join(", ")),
      {
        id: "systems",
        title: "Systems",
        terminalTitle: "systems",
        class: "wide-only",
        cell: (team) => team.systems.length,
      },
      inTerminal("extension", ({ extension }) => extension ?? ""),
      inTerminal("extra quota", ({ extraQuota }) => extraQuota || ""),
      inTerminal("contact", ({ contact }) => contact),
      { id: "status", title: "Status", only: ["page"], align: "right", cell: ({ status }) => TEAM_STATUSES[status] },
    ],
  };
}

/** A page fills the column `access` with buttons, for a reader who `mayChange` the organisers. */
export function organisersTable<Row extends { id: string; name: string }>(
  rows: readonly Row[],
  mayChange = false,
): Table<Row> {
  return {
    rows,
    empty: "Nobody is named yet, so only the installation’s token reaches this task.",
    columns: [
      inTerminal("id", ({ id }) => id),
      { id: "name", title: "Organiser", terminalTitle: "name", cell: ({ name }) => name },
      { id: "access", title: "Access", align: "right", only: mayChange ? ["page"] : [] },
    ],
  };
}
