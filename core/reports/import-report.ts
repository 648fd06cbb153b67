/** The tables of a test set's import report, which the organiser's pages and the terminal both show. */
import { listSome } from "../base/wording.ts";
import type { LackingTerm, NotScoredTerm } from "../formats/import-report.ts";
import { inDisplayOrder, type MetricLabel, metricLabel } from "./labels.ts";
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

const FIRST_PLACE: Column<LackingTerm> = {
  id: "first",
  title: "First at (document, segment)",
  terminalTitle: "first at (document, segment)",
  class: "wide-only",
  cell: ({ segments: [{ doc, id }] }) => ({ value: `${doc}, ${id}`, class: "muted" }),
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
        FIRST_PLACE,
      ],
      "Accepted forms",
      ({ targets }) => targets,
    ),
  };
}

export const NOT_SCORED_REASONS: Record<NotScoredTerm["reason"], string> = {
  not_in_references: "with no accepted form in the references",
  nested: "inside another entry",
  annotated: "under an annotation",
  unscored_segment: "in a segment without a reference",
};

/** Terms that a glossary finds in the source, with the reason why they are not scored there. */
export function notScoredTable(rows: NotScoredTerm[]): Table<NotScoredTerm> {
  const why = ({ reason, hiddenBy }: NotScoredTerm): string =>
    hiddenBy.length > 0 ? `${NOT_SCORED_REASONS[reason]}: ${hiddenBy.join("; ")}` : NOT_SCORED_REASONS[reason];
  return {
    rows,
    columns: [
      TERM,
      { id: "occurrences", title: "Occurrences", terminalTitle: "occurrences", cell: (row) => row.occurrences },
      FIRST_PLACE,
      { id: "why", title: "Why", terminalTitle: "why", cell: why },
    ],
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

/** The first reference, scored as a system. A page fills the column `note` with each metric's meaning and signature. */
export function referenceScoresTable(scores: Record<string, number>): Table<MetricLabel> {
  return {
    rows: inDisplayOrder(Object.keys(scores)).map(metricLabel),
    columns: [
      { id: "name", title: "Metric", only: ["page"], cell: ({ name, kind }) => ({ value: name, kind }) },
      { id: "metric", title: "metric", only: ["terminal"], cell: ({ id }) => id },
      { id: "score", title: "Score", terminalTitle: "score", decimals: 2, cell: ({ id }) => scores[id] },
      { id: "note", title: "Meaning and signature", class: "wide-only" },
    ],
  };
}
