import type { CaptionedTable } from "../../../../core/reports/table.ts";

/** A missing value is null. */
export type Cell = string | number | boolean | null;

export interface Column {
  /** Heads the column in CSV and JSON. */
  id: string;
  /** Heads it in LaTeX. A column without one, such as an id, is left out there. */
  title?: string;
  /** For LaTeX. CSV and JSON keep every digit that the reader may see. */
  decimals?: number;
}

/** The older description of a download. Write a `CaptionedTable` in its place. */
export interface DataTable {
  /** Unique on its page. */
  id: string;
  caption: string;
  columns: Column[];
  rows: Record<string, Cell>[];
  /** By metric id, for each metric behind the table. */
  signatures: Record<string, string>;
}

const isOlder = (table: CaptionedTable | DataTable): table is DataTable =>
  !table.columns.some((column) => "cell" in column);

export function described(table: CaptionedTable | DataTable): CaptionedTable {
  if (!isOlder(table)) return table;
  const columns = table.columns.map((column) => ({ ...column, cell: (row: Record<string, Cell>) => row[column.id] }));
  return { ...table, columns };
}
