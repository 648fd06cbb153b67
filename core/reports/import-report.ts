/** The lists of terms in a test set's import report, which the organiser's pages and the terminal both show. */
import { listSome } from "../base/wording.ts";
import type { LackingTerm } from "../formats/import-report.ts";
import type { Column, Table } from "./table.ts";

interface LostTerm {
  source: string;
  forms: string[];
  occurrences: number;
  /** The term is no longer scored anywhere. */
  isGone: boolean;
}

const TERM: Column<{ source: string }> = {
  id: "term",
  title: "Term",
  terminalTitle: "term",
  cell: (row) => row.source,
};

/** A page shows every form, next to the term. A terminal cannot wrap a cell, so it ends the line with the first few. */
function withForms<Row>(
  [term, ...others]: Column<Row>[],
  title: string,
  formsOf: (row: Row) => string[],
): Column<Row>[] {
  return [
    term,
    { id: "forms", title, only: ["page"], cell: (row) => formsOf(row).join("; ") || null },
    ...others,
    { id: "someForms", title: title.toLowerCase(), only: ["terminal"], cell: (row) => listSome(formsOf(row)) },
  ];
}

/** Terms that are due at places where the references have none of their accepted forms. */
export function lackingTermsTable(rows: LackingTerm[]): Table<LackingTerm> {
  return {
    rows,
    columns: withForms<LackingTerm>(
      [
        TERM,
        { id: "lacking", title: "Lacking", terminalTitle: "lacking", cell: ({ occurrences }) => occurrences },
        {
          id: "first",
          title: "First at (document, segment)",
          terminalTitle: "first at (document, segment)",
          class: "wide-only",
          cell: ({ segments: [{ doc, id }] }) => ({ value: `${doc}, ${id}`, class: "muted" }),
        },
      ],
      "Accepted forms",
      ({ targets }) => targets,
    ),
  };
}

/** Terms that lose occurrences or accepted forms in a new version. */
export function lostTermsTable(rows: LostTerm[]): Table<LostTerm> {
  return {
    rows,
    columns: withForms<LostTerm>(
      [
        { ...TERM, cell: ({ source, isGone }) => ({ value: source, tags: [isGone && "no longer scored"] }) },
        {
          id: "occurrences",
          title: "Occurrences",
          terminalTitle: "occurrences",
          cell: ({ occurrences, isGone }) => ({ value: occurrences, text: isGone ? `all ${occurrences}` : undefined }),
        },
      ],
      "Forms no longer accepted",
      ({ forms }) => forms,
    ),
  };
}
