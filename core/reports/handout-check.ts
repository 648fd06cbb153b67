/** What a check says of the handed-out terms in a file, on the upload page and in the terminal. */
import { count } from "../base/wording.ts";
import type { HandoutCheck, TermFault } from "../terms/handout-check.ts";
import type { Column, Table } from "./table.ts";

export function describeHandoutCheck({ due, lacking, total, items, unchecked }: HandoutCheck): string {
  const limit = "since a check’s work is limited";
  const hasForbidden = items.some(({ forbidden }) => forbidden);
  if (due === 0 && hasForbidden) return "It has forbidden forms.";
  if (due === 0 && unchecked > 0) return `Its terms were not checked, ${limit}. Check this file by itself.`;
  if (due === 0) return "No handed-out term is due in the source.";
  const occurrences = `${count(due, "occurrence")} of handed-out terms`;
  return [
    lacking === 0 ? `It lacks none of the ${occurrences}.` : `It lacks ${lacking} of the ${occurrences}.`,
    hasForbidden ? "It has forbidden forms." : [],
    items.length < total ? `The list shows the first ${items.length} of ${count(total, "row")}.` : [],
    unchecked > 0 ? `The last ${count(unchecked, "segment")} went unchecked, ${limit}.` : [],
  ]
    .flat()
    .join(" ");
}

const FILE: Column<TermFault> = { id: "file", title: "File", terminalTitle: "file", cell: ({ file }) => file };

const LINE: Column<TermFault> = {
  id: "line",
  title: "Line",
  terminalTitle: "line",
  cell: ({ line }) => ({ value: line, text: String(line) }),
};

const SEGMENT: Column<TermFault> = {
  id: "segment",
  title: "Document, segment",
  terminalTitle: "document, segment",
  cell: ({ doc, id }) => `${doc}, ${id}`,
};

const FORBIDDEN: Column<TermFault> = {
  id: "forbidden",
  title: "Forbidden",
  terminalTitle: "forbidden",
  cell: ({ forbidden }) => forbidden?.join("; "),
};

export function handoutCheckTable(rows: TermFault[]): Table<TermFault> {
  return {
    rows,
    columns: [
      ...(rows.some(({ file }) => file) ? [FILE] : []),
      rows.every(({ line }) => line !== null) ? LINE : SEGMENT,
      { id: "term", title: "Term", terminalTitle: "term", isRowHeader: true, cell: ({ source }) => source },
      { id: "lacking", title: "Lacking", terminalTitle: "lacking", cell: ({ lacking, due }) => `${lacking} of ${due}` },
      { id: "forms", title: "Handed out", terminalTitle: "handed out", cell: ({ targets }) => targets.join("; ") },
      ...(rows.some(({ forbidden }) => forbidden) ? [FORBIDDEN] : []),
    ],
  };
}
