/** The tables of the organiser's review, for its page and for `termboard flags`. The types name what they read of the API's. */
import { FLAG_NAMES, type Flag } from "../flags/flags.ts";
import type { Column, Heading, Table } from "./table.ts";

const PLACES = {
  entry: "on the board",
  late: "late",
  hidden: "hidden",
  withdrawn: "withdrawn",
  off_board: "off the board",
};

interface ReviewedOutput {
  submission: string;
  team: string;
  system: string;
  testSet: string;
  condition: string;
  place: keyof typeof PLACES;
  rank: number | null;
  flags: readonly Flag[];
}

const LIST = new Intl.ListFormat("en-GB");

/** Such as "the wrong language and term stuffing". */
export const nameFlags = (flags: readonly Flag[]): string => LIST.format(flags.map((flag) => FLAG_NAMES[flag]));

export const WITHHELD = "While the test set is hidden, it shows no scores until the organiser clears it.";

/** Says why evidence shows no match. A result of release 0.1 has no signs, and must not pass for a clean one. */
export function describeNothing({ signs }: { signs: readonly unknown[] }): string {
  return signs.length > 0
    ? "No match is doubtful."
    : "There is no evidence. If an earlier release scored it, re-score it.";
}

/** Gives the address of a submission's page. A terminal has none. */
type LinkTo = (submission: string) => string;

function columnsOf(linkTo?: LinkTo): Column<ReviewedOutput>[] {
  return [
    { id: "submission", title: "id", only: ["terminal"], cell: ({ submission }) => submission },
    {
      id: "system",
      title: "System and team",
      terminalTitle: "system",
      cell: ({ submission, system, team }) => ({
        value: system,
        href: linkTo?.(submission),
        note: team === system ? undefined : team,
      }),
    },
    { id: "team", title: "team", only: ["terminal"], cell: ({ team }) => team },
    { id: "board", title: "Board", terminalTitle: "board", cell: (row) => `${row.testSet} (${row.condition})` },
    {
      id: "place",
      title: "Place",
      terminalTitle: "place",
      cell: ({ place, rank }) => (rank === null ? PLACES[place] : `rank ${rank}`),
    },
  ];
}

export function leadersTable(leaders: readonly ReviewedOutput[]): Table<ReviewedOutput> {
  return { rows: leaders, columns: columnsOf(), empty: "No system is ranked yet." };
}

export function flaggedTable(flagged: readonly ReviewedOutput[], linkTo?: LinkTo): Table<ReviewedOutput> {
  return {
    rows: flagged,
    columns: [
      ...columnsOf(linkTo),
      { id: "flags", title: "Flagged for", terminalTitle: "flagged for", cell: ({ flags }) => nameFlags(flags) },
    ],
    empty: "No output is flagged.",
  };
}

interface Alike {
  identical: boolean;
  outputs: readonly ReviewedOutput[];
}

function headingOf({ identical, outputs }: Alike, index: number): Heading {
  const spans = (field: "team" | "condition"): number => new Set(outputs.map((output) => output[field])).size;
  const where = [
    spans("team") > 1 ? `from ${spans("team")} teams` : [],
    spans("condition") > 1 ? `under ${spans("condition")} conditions` : [],
  ];
  return {
    title: `${index + 1}. ${identical ? "The same text" : "Nearly the same text"} ${where.flat().join(" and ")}`,
  };
}

export function alikeTable(groups: readonly Alike[], linkTo?: LinkTo): Table<ReviewedOutput & { group: Heading }> {
  return {
    rows: groups.flatMap((alike, index) => {
      const group = headingOf(alike, index);
      return alike.outputs.map((output) => ({ ...output, group }));
    }),
    columns: columnsOf(linkTo),
    sectionOf: ({ group }) => group,
    empty: "No output is the same as another team’s, or as one under another condition.",
  };
}
