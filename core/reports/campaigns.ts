/** The lists of campaigns and of their raters, as the organiser's pages and the terminal show them. */
import type { Protocol } from "../human-evaluation/sample.ts";
import type { Table } from "./table.ts";

export const PROTOCOL_NAMES: Record<Protocol, string> = {
  scores: "Scores from 1 to 5",
  comparison: "Comparison of pairs",
  terms: "Comparison, then a check of each term",
};

interface CampaignRow {
  id: string;
  title: string;
  testSet: string;
  protocol: Protocol;
  judged: number;
  items: number;
  ratersPerItem: number;
  closedAt: string | null;
  onBoard: string[];
}

export function progressOf({ judged, items, ratersPerItem }: CampaignRow): string {
  return `${judged.toLocaleString("en")} of ${(items * ratersPerItem).toLocaleString("en")}`;
}

function stateOf({ closedAt, onBoard }: CampaignRow): string {
  if (onBoard.length > 0) return "on the board";
  return closedAt ? "closed" : "open";
}

export function campaignsTable(rows: readonly CampaignRow[], linkTo?: (id: string) => string): Table<CampaignRow> {
  return {
    rows,
    columns: [
      { id: "id", title: "id", only: ["terminal"], cell: ({ id }) => id },
      {
        id: "campaign",
        title: "Campaign",
        terminalTitle: "title",
        cell: ({ id, title, closedAt, onBoard }) => ({
          value: title,
          href: linkTo?.(id),
          tags: [closedAt && "closed", onBoard.length > 0 && "on the board"],
        }),
      },
      { id: "testSet", title: "test set", only: ["terminal"], cell: ({ testSet }) => testSet },
      { id: "protocol", title: "protocol", only: ["terminal"], cell: ({ protocol }) => protocol },
      { id: "protocolName", title: "Protocol", only: ["page"], cell: ({ protocol }) => PROTOCOL_NAMES[protocol] },
      { id: "judged", title: "Judged", terminalTitle: "judged", align: "right", cell: progressOf },
      { id: "state", title: "state", only: ["terminal"], cell: stateOf },
    ],
  };
}

interface RaterRow {
  name: string;
  judged: number;
  items: number;
  access: string;
  expiresAt: string;
}

/** While the campaign is open, a page fills the column `link` with a local time, and `access` with buttons. */
export function ratersTable<Row extends RaterRow>(rows: readonly Row[], isClosed: boolean): Table<Row> {
  const linkOf = ({ access, expiresAt }: Row): string => (access === "active" ? `until ${expiresAt}` : access);
  return {
    rows,
    columns: [
      { id: "rater", title: "Rater", terminalTitle: "rater", cell: ({ name }) => name },
      {
        id: "judged",
        title: "Judged",
        terminalTitle: "judged",
        align: "right",
        cell: ({ judged, items }) => `${judged} of ${items}`,
      },
      {
        id: "link",
        title: "Link",
        terminalTitle: "link",
        only: isClosed ? ["terminal"] : undefined,
        cell: isClosed ? () => "ended" : linkOf,
      },
      { id: "access", title: "Access", align: "right", only: isClosed ? [] : ["page"] },
    ],
  };
}
