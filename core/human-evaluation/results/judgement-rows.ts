import { linesOf } from "../../formats/containers/lines.ts";
import { readTable } from "../../formats/containers/table.ts";
import type { Reading } from "../../formats/reading.ts";
import { count } from "../../formats/wording.ts";
import { ANSWER_COLUMNS, ITEM_COLUMNS } from "./write-judgements.ts";

const MOST_ROWS = 100_000;
const COLUMNS = [...ITEM_COLUMNS, ...ANSWER_COLUMNS];

export interface JudgementRow {
  line: number;
  /** Trimmed; undefined where the file has no such column. */
  cell(column: (typeof COLUMNS)[number]): string | undefined;
}

const columnName = (cell: string): string => cell.trim().toLowerCase().replace(/[ -]/g, "_");

/** From the header, since the texts below it may hold any of them. */
function delimiterOf(text: string): string | undefined {
  const header = linesOf(text).find((line) => /\brater\b/i.test(line.text) && /\bitem\b/i.test(line.text));
  return header?.text.match(/[\t;,]/)?.[0];
}

/** The rows below the header, which may have a title above it. */
export function judgementRows(reading: Reading): JudgementRow[] {
  const rows = readTable(reading, { delimiter: delimiterOf(reading.text), mostRows: MOST_ROWS });
  if (rows.length > MOST_ROWS) {
    reading.refuse("too_many_rows", `The file passes the limit of ${count(MOST_ROWS, "row")}. Import it in parts.`);
  }
  const isHeader = (names: string[]): boolean =>
    names.includes("rater") && names.includes("item") && ANSWER_COLUMNS.some((column) => names.includes(column));
  const header = rows.find(({ cells }) => isHeader(cells.map(columnName)));
  if (!header) {
    const message = `No row names the columns rater, item and one of ${ANSWER_COLUMNS.join(", ")}. Start from an export of this campaign.`;
    return reading.refuse("missing_column", message, rows.at(0)?.line);
  }
  const names = header.cells.map(columnName);
  const twice = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (twice) reading.refuse("invalid_table", `Two columns are named ${twice}. Keep one.`, header.line);

  // Exports that were joined end to end repeat the header.
  const isBody = ({ cells, line }: typeof header): boolean =>
    line > header.line && cells.map(columnName).join() !== names.join();
  return rows.filter(isBody).flatMap(({ cells, line }): JudgementRow | [] => {
    if (cells.findLastIndex((cell) => cell.trim()) < names.length) {
      return {
        line,
        cell: (column) => (names.includes(column) ? (cells[names.indexOf(column)] ?? "").trim() : undefined),
      };
    }
    const message = `The row has ${count(cells.length, "cell")}, but the header has ${names.length}. Put a cell with a comma or a semicolon in quotes.`;
    reading.report("invalid_table", message, line);
    return [];
  });
}
