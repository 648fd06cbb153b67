/**
 * A table is described once, as rows of any type and the columns that read them:
 *
 *     const table: Table<Entry> = {
 *       id: "board",
 *       caption: "Systems by BLEU.",
 *       forPaper: true,
 *       rows: entries,
 *       columns: [
 *         { id: "system", title: "System", cell: ({ system, team }) => ({ value: system, note: team }) },
 *         { id: "bleu", title: "BLEU", decimals: 2, cell: ({ scores }) => scores.bleu },
 *         { id: "submission", cell: ({ submission }) => submission },
 *       ],
 *     };
 *
 * | Medium     | Renderer                                                                              |
 * | ---------- | ------------------------------------------------------------------------------------- |
 * | `page`     | `<DataTable table={table} />`, which can also put a page's own markup into any column |
 * | `terminal` | `terminalTable(table)`, in cli/terminal                                               |
 * | `latex`    | `toLatex(table)`, in latex.ts                                                         |
 * | `data`     | `toCsv(table)` and `toJson(table)`, in table-files.ts                                 |
 *
 * A column is in every medium unless `only` names some. One with no title, as `submission` above, is only data.
 * All strings are plain text, which each renderer escapes for its medium.
 */
import type { Metric } from "../metrics/metric.ts";
import { formatInterval } from "./numbers.ts";

export type Medium = "page" | "terminal" | "latex" | "data";

/** The media that people read, for a column that CSV and JSON leave out. */
export const FOR_READERS: readonly Medium[] = ["page", "terminal", "latex"];

/** A missing value reads as a dash, and is null in JSON. */
export type Value = string | number | boolean | null | undefined;

export interface Cell {
  /** CSV and JSON hold this, with every digit. */
  value: Value;
  /** Readers see this in place of the value, such as "pending". */
  text?: string;
  /** Overrides the column's decimals, as where each row is another metric. */
  decimals?: number;

  // Only a page shows the rest.
  href?: string;
  /** A smaller line under the text. */
  note?: string;
  /** Badges after the text. Those that are false are left out. */
  tags?: readonly (string | false | null | undefined)[];
  language?: { lang: string; dir: "ltr" | "rtl" };
  /** Gives the text the colour and the mark of a kind of metric. */
  kind?: Metric["kind"];
  /** CSS classes, such as `muted` or `strong`. LaTeX too sets a `strong` number in bold. */
  class?: string;
}

/** Stands over several columns or rows. Neighbours with the same title share one. */
export interface Heading {
  title: string;
  kind?: Metric["kind"];
}

export interface Column<Row = unknown> {
  /** Heads the column in CSV and JSON, and names it for a page's own markup. */
  id: string;
  title?: string;
  /** Replaces the title in a terminal, where headings are in lower case and a metric goes by its id. */
  terminalTitle?: string;
  /** A column without this is only on a page, which fills it with its own markup. */
  cell?(row: Row): Value | Cell;
  only?: readonly Medium[];
  decimals?: number;
  /** By default a column is aligned to the right if it has decimals or holds a number. */
  align?: "left" | "right";
  /** A page and LaTeX set this above the titles. */
  group?: Heading;
  /** This stands above the groups. A table that has one shows both rows in a terminal too. */
  outerGroup?: Heading;

  /** This column names its row, and by default the first one does. Each part of a split table has the columns up to it. */
  isRowHeader?: boolean;

  // Only a page uses the rest.
  /** Gives the title the colour and the mark of a kind of metric. */
  kind?: Metric["kind"];
  sorted?: "ascending" | "descending";
  /** CSS classes for the title and every cell, such as `wide-only`, which hides the column on a phone. */
  class?: string;
}

export interface Table<Row = unknown> {
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Splits the rows into sections. One whose title is empty is set apart with no heading. */
  sectionOf?(row: Row): Heading | undefined;
  /** A page or a terminal says this in place of a table with no rows. */
  empty?: string;
}

/** A table that can be downloaded, and so must make sense away from its page. */
export interface CaptionedTable<Row = unknown> extends Table<Row> {
  /** Names the file, and is unique on its page. */
  id: string;
  caption: string;
  /** Only such a table is offered as LaTeX. Its caption names its task, test set and condition. */
  forPaper: boolean;
  /** The signature of each metric behind the table, by the metric's id. */
  signatures?: Record<string, string>;
}

/** Columns that show these fields of a row as they are: `fields({ team: "Team", submission: undefined })`. */
export function fields<Field extends string>(
  titles: Record<Field, string | undefined>,
): Column<Partial<Record<Field, Value>>>[] {
  const ids = Object.keys(titles).filter((id): id is Field => id in titles);
  return ids.map((id) => ({ id, title: titles[id], cell: (row) => row[id] }));
}

/** A terminal has no links, notes or tags, so it gives what they say a column of its own. */
export function inTerminal<Row>(title: string, cell: Column<Row>["cell"], isShown = true): Column<Row> {
  return { id: title, title, only: isShown ? ["terminal"] : [], cell };
}

/** An interval is one column for readers, such as "41.2–43.9", and two of data: `${prefix}low` and `${prefix}high`. */
export function intervalColumns<Row>(
  prefix: string,
  intervalOf: (row: Row) => readonly number[] | null | undefined,
  { decimals = 2, ...column }: Partial<Omit<Column<Row>, "id" | "cell">> = {},
): Column<Row>[] {
  const cell = (row: Row): Value => {
    const interval = intervalOf(row);
    return interval && formatInterval(interval, decimals);
  };
  return [
    { id: `${prefix}interval`, title: "95% interval", only: FOR_READERS, align: "right", cell, ...column },
    { id: `${prefix}low`, cell: (row) => intervalOf(row)?.[0] },
    { id: `${prefix}high`, cell: (row) => intervalOf(row)?.[1] },
  ];
}

/** Neighbouring columns or rows, under the heading that they share. */
export interface Run<Item> {
  heading?: Heading;
  items: Item[];
}

/** A table as one medium shows it, which is what a renderer starts from. */
export interface Layout<Row> {
  columns: (Column<Row> & { align: "left" | "right" })[];
  /** The rows of headings above the titles, from the top down. There are none if no column is in a group. */
  groupRows: Run<Column<Row>>[][];
  sections: Run<{ row: Row; cells: Cell[] }>[];
}

function isIn(medium: Medium, { only, cell, title }: Column): boolean {
  if (only) return only.includes(medium);
  if (!cell) return medium === "page";
  return title !== undefined || medium === "data";
}

function cellOf<Row>(row: Row, { cell, decimals }: Column<Row>): Cell {
  const content = cell ? cell(row) : "";
  return typeof content === "object" && content !== null ? { decimals, ...content } : { decimals, value: content };
}

function runsOf<Item>(items: readonly Item[], headingOf: (item: Item) => Heading | undefined): Run<Item>[] {
  const runs: Run<Item>[] = [];
  for (const item of items) {
    const [heading, last] = [headingOf(item), runs.at(-1)];
    if (last && last.heading?.title === heading?.title) last.items.push(item);
    else runs.push({ heading, items: [item] });
  }
  return runs;
}

/** No group reaches across two outer groups. */
function groupRowsOf<Row>(columns: Column<Row>[]): Run<Column<Row>>[][] {
  const outer = runsOf(columns, ({ outerGroup }) => outerGroup);
  const inner = outer.flatMap(({ items }) => runsOf(items, ({ group }) => group));
  return [outer, inner].filter((runs) => runs.some(({ heading }) => heading));
}

export function layOut<Row>(table: Table<Row>, medium: Medium): Layout<Row> {
  const shown = table.columns.filter((column) => isIn(medium, column));
  const rows = table.rows.map((row) => ({ row, cells: shown.map((column) => cellOf(row, column)) }));
  const isNumeric = (index: number): boolean =>
    shown[index].decimals !== undefined || rows.some(({ cells }) => typeof cells[index].value === "number");
  return {
    columns: shown.map((column, index) => ({
      ...column,
      align: column.align ?? (isNumeric(index) ? "right" : "left"),
    })),
    groupRows: groupRowsOf(shown),
    sections: runsOf(rows, ({ row }) => table.sectionOf?.(row)),
  };
}

/** Writes a number as a program would read it, and never as "-0.00". */
function plainNumber(value: number, decimals?: number): string {
  return decimals === undefined ? String(value) : value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

/** What a reader sees in a cell, before it is escaped. */
export function cellText({ value, text, decimals }: Cell, formatNumber = plainNumber): string {
  if (text !== undefined) return text;
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? formatNumber(value, decimals) : (value ?? "–");
}
