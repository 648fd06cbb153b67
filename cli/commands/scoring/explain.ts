/** What `termboard score` says of single terms: each one's outcomes under --explain, and the entries that are not scored. */
import { count, listSome, quote } from "../../../core/base/wording.ts";
import type { NotScoredTerm } from "../../../core/formats/import-report.ts";
import { NOT_SCORED_REASONS, notScoredTable } from "../../../core/reports/import-report.ts";
import type { Column } from "../../../core/reports/table.ts";
import { type Explanation, type Rendering, type TermExplanation, total } from "../../../core/scoring/tally.ts";
import { terminalTable } from "../../terminal/table.ts";
import { note } from "../../terminal/terminal.ts";

/** Short tables keep the headings in sight. */
const TERMS_PER_TABLE = 50;

function listRenderings(label: string, renderings: Rendering[]): string[] {
  if (renderings.length === 0) return [];
  return [`${label}: ${renderings.map(({ text, count }) => `"${text}" ×${count}`).join(", ")}`];
}

const TERM_COLUMNS: Column<TermExplanation>[] = [
  { id: "term", title: "term", cell: ({ source }) => source },
  { id: "due", title: "due", cell: ({ occurrences }) => occurrences },
  { id: "right", title: "right", cell: ({ right }) => total(right) },
  { id: "avoided", title: "avoided", cell: ({ avoided = 0 }) => avoided },
  { id: "forbidden", title: "forbidden", cell: ({ forbidden = [] }) => total(forbidden) },
  { id: "wrong", title: "wrong", cell: ({ wrong }) => total(wrong) },
  { id: "omitted", title: "omitted", cell: ({ omitted }) => omitted },
  { id: "unknown", title: "unknown", cell: ({ unknown }) => unknown },
  {
    id: "renderings",
    title: "renderings",
    cell: ({ right, forbidden = [], wrong }) =>
      [
        ...listRenderings("right", right),
        ...listRenderings("forbidden", forbidden),
        ...listRenderings("wrong", wrong),
      ].join("; "),
  },
];

export function describeExplanation(system: string, { terms, misses, locatedShare }: Explanation): string {
  const occurrences = terms.reduce((sum, term) => sum + term.occurrences, 0);
  const located =
    locatedShare === undefined ? "" : ` A wrong rendering was located for ${locatedShare.toFixed(1)}% of the misses.`;
  const unused = [
    !terms.some(({ avoided }) => avoided) && "avoided",
    !terms.some(({ forbidden }) => forbidden) && "forbidden",
  ];
  const columns = TERM_COLUMNS.filter(({ id }) => !unused.includes(id));
  const parts = Map.groupBy(terms, (_, index) => Math.floor(index / TERMS_PER_TABLE));
  const tables = [...parts.values()].map((rows) => terminalTable({ columns, rows }));
  return `${system} misses ${misses} of ${count(occurrences, "term occurrence")}.${located}\n${tables.join("\n\n")}`;
}

const occurrencesOf = (terms: NotScoredTerm[]): string =>
  count(
    terms.reduce((sum, { occurrences }) => sum + occurrences, 0),
    "occurrence",
  );

/** Gives a line for each reason. `isListed` says that stdout has the whole list. */
export function noteNotScored(terms: NotScoredTerm[], isListed: boolean): void {
  for (const [reason, own] of Map.groupBy(terms, (term) => term.reason)) {
    const examples = listSome(own.map(({ source }) => quote(source)));
    note(
      `not scored: ${occurrencesOf(own)} of ${count(own.length, "term")}, ${NOT_SCORED_REASONS[reason]}: ${examples}`,
    );
  }
  if (terms.length > 0 && !isListed)
    note("note: --explain lists the entries that are not scored, with their segments.");
}

export function describeNotScored(terms: NotScoredTerm[]): string {
  const parts = Map.groupBy(terms, (_, index) => Math.floor(index / TERMS_PER_TABLE));
  const tables = [...parts.values()].map((rows) => terminalTable(notScoredTable(rows)));
  return `Not scored: ${occurrencesOf(terms)} of glossary entries in the source.\n${tables.join("\n\n")}`;
}
