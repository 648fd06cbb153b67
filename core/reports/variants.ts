/** The tables of learning variants, as the organiser's pages and the CLI show them. */
import { count } from "../base/wording.ts";
import type { Table } from "./table.ts";

interface CandidateRow {
  source: string;
  form: string;
  q: number;
  teams: number;
  count: number;
  targets: string[];
}

/** A page fills the column `pick` with a tick box, the rendering, its term and an example. */
export function variantCandidatesTable<Row extends CandidateRow>(rows: readonly Row[]): Table<Row> {
  return {
    rows,
    empty: "No wrong renderings.",
    columns: [
      { id: "pick", title: "Rendering, and its term" },
      { id: "term", title: "term", only: ["terminal"], cell: ({ source }) => source },
      { id: "form", title: "rendering", only: ["terminal"], cell: ({ form }) => form },
      { id: "q", title: "Q-value", terminalTitle: "Q", decimals: 2, cell: ({ q }) => q },
      { id: "teams", title: "Teams", terminalTitle: "teams", cell: ({ teams }) => teams },
      { id: "count", title: "Uses", terminalTitle: "uses", cell: (row) => row.count },
      { id: "targets", title: "listed", only: ["terminal"], cell: ({ targets }) => targets.slice(0, 3).join(", ") },
    ],
  };
}

/** Warns that words which are to be ruled out are all that the references have for some occurrences. */
export function describeLostInReferences(words: { source: string; form: string; inReferences: number }): string {
  const cause = `The references have only “${words.form}” for “${words.source}” in ${count(words.inReferences, "occurrence")}.`;
  return `${cause} The term stays due there, and the import report will list it among those that the references lack.`;
}

export interface ForecastRow {
  team: string;
  system: string;
  before: { score: number | null; rank: number | null };
  after: { score: number | null; rank: number | null };
  /** So many more occurrences would be matched, or fewer if it is negative. Only a preview of variants tells this. */
  gained?: number;
}

/** Shows a board as it is now, and as it would be after a change to its test set. */
export function forecastTable(rows: readonly ForecastRow[]): Table<ForecastRow> {
  const hasGains = rows.some(({ gained }) => gained !== undefined);
  const gains = rows.some(({ gained = 0 }) => gained < 0) ? "Change in matches" : "New matches";
  return {
    rows,
    empty: "This board has no systems.",
    columns: [
      { id: "rank", title: "Rank", terminalTitle: "rank", align: "left", cell: ({ after }) => after.rank },
      { id: "was", title: "was", only: ["terminal"], align: "left", cell: ({ before }) => before.rank },
      { id: "system", title: "System", terminalTitle: "system", isRowHeader: true, cell: ({ system }) => system },
      { id: "team", title: "team", only: ["terminal"], cell: ({ team }) => team },
      { id: "now", title: "Now", terminalTitle: "now", decimals: 2, cell: ({ before }) => before.score },
      {
        id: "after",
        title: "After",
        terminalTitle: "after",
        decimals: 2,
        cell: ({ before, after }) => ({ value: after.score, class: before.score === after.score ? "" : "strong" }),
      },
      {
        id: "gained",
        title: gains,
        terminalTitle: gains.toLowerCase(),
        only: hasGains ? undefined : [],
        cell: ({ gained }) => gained,
      },
    ],
  };
}
