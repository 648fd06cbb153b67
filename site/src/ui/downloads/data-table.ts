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

/** A table of a page, as it is downloaded. */
export interface DataTable {
  /** Unique on its page. */
  id: string;
  caption: string;
  columns: Column[];
  rows: Record<string, Cell>[];
  /** By metric id, for each metric behind the table. */
  signatures: Record<string, string>;
}
