import Papa from "papaparse";
import { count } from "../../base/wording.ts";
import { firstLines, type Line, lineCounter, linesOf } from "./lines.ts";
import type { Reading } from "./reading.ts";

/** If two delimiters are equally common, the earlier wins, since it is less likely to stand inside a cell. */
const DELIMITERS = ["\t", ";", ","];
/** Open quotes are limited, because the search for each closing quote may go through the rest of the file. */
const MOST_OPEN_QUOTES = 50;

export interface TableRow {
  cells: string[];
  /** The line on which the row begins. */
  line: number;
}

interface TableOptions {
  delimiter?: string;
  /** Set this if cells are sentences, whose quotation marks may be part of the text. */
  holdsSentences?: boolean;
  /** Reading stops one row past this, which leaves the refusal and its wording to the caller. */
  mostRows: number;
  /** With this, a line whose quote is never closed is left out and the rest is read, unless there are many. */
  onOpenQuote?: (line: Line) => void;
}

/** Picks the delimiter that most of the first lines have. */
function delimiterOf(text: string): string {
  const sample = firstLines(text);
  const linesWith = (delimiter: string): number => sample.filter((line) => line.includes(delimiter)).length;
  return DELIMITERS.reduce((best, delimiter) => (linesWith(delimiter) > linesWith(best) ? delimiter : best));
}

/**
 * The rows of a comma-, semicolon- or tab-separated text, without the blank ones. Cells are quoted as spreadsheets
 * quote them, except in a tab-separated file that was written with no quoting, where a quote is text.
 */
export function readTable(reading: Reading, options: TableOptions): TableRow[] {
  const { delimiter = delimiterOf(reading.text), mostRows, holdsSentences, onOpenQuote } = options;
  reading.checkLineEnds();
  for (const { text, line } of linesOf(reading.text)) reading.checkRecordLength(text.length, line);
  checkCells(reading, delimiter);
  const mostBroken = onOpenQuote && delimiter !== "\t" ? MOST_OPEN_QUOTES : 0;
  const { rows, broken } = parseQuoted(reading.text, delimiter, mostRows, mostBroken);
  if (delimiter === "\t" && (broken.length > 0 || (holdsSentences && !showsQuoting(reading.text, rows)))) {
    const split = linesOf(reading.text).filter(({ text }) => text.trim());
    return Array.from(split.take(mostRows + 1), ({ text, line }) => ({ cells: text.split("\t"), line }));
  }
  if (broken.length <= mostBroken) {
    for (const line of broken) onOpenQuote?.(line);
    return rows;
  }
  const message =
    'A cell begins with a quote, but does not end with one. Close it, and write a quote inside it twice, as in "a ""b"" c".';
  return reading.refuse("invalid_table", message, broken[0].line);
}

/** Limits the number of cells, since an empty one takes one byte in the file and many in memory. */
function checkCells(reading: Reading, delimiter: string): void {
  const { text, limits } = reading;
  let cells = 0;
  for (let at = text.indexOf(delimiter); at !== -1; at = text.indexOf(delimiter, at + 1)) cells++;
  if (cells <= limits.tableCells) return;
  const message = `The table passes the limit of ${count(limits.tableCells, "cell")}. Keep only the columns that are needed.`;
  reading.refuse("too_many_cells", message);
}

/** Removes CRs cell by cell, to avoid a second copy of the whole text. `end` is the offset at which the row ends. */
function withoutCrs(cells: string[], text: string, end: number): string[] {
  return cells.map((cell, column) => {
    const hasLineEnd = column === cells.length - 1 && cell.endsWith("\r") && text.endsWith(`${cell}\n`, end);
    return (hasLineEnd ? cell.slice(0, -1) : cell).replaceAll("\r\n", "\n");
  });
}

/** Skips the line of a row whose quote is never closed, and gives up after more than `mostBroken` such lines. */
function parseQuoted(
  text: string,
  delimiter: string,
  mostRows: number,
  mostBroken: number,
): { rows: TableRow[]; broken: Line[] } {
  const lineAt = lineCounter(text);
  const rows: TableRow[] = [];
  const broken: Line[] = [];
  let start = 0;
  for (let passes = 0; passes === broken.length && passes <= mostBroken; passes++) {
    const offset = start;
    Papa.parse<string[]>(text.slice(offset), {
      delimiter,
      newline: "\n",
      // The fast mode would split the whole text at once, before a limit could stop it.
      fastMode: false,
      step({ data: cells, errors, meta }, parser) {
        const line = lineAt(start);
        const end = errors.length > 0 ? text.indexOf("\n", start) + 1 || text.length : offset + meta.cursor;
        if (errors.length > 0) broken.push({ text: text.slice(start, end), line });
        else if (cells.some((cell) => cell.trim())) rows.push({ cells: withoutCrs(cells, text, end), line });
        if (errors.length > 0 || rows.length > mostRows) parser.abort();
        start = end;
      },
    });
  }
  return { rows, broken };
}

/** Whether a file's quotes are a spreadsheet's markup. Without a sign of that, they belong to the sentences. */
function showsQuoting(text: string, rows: TableRow[]): boolean {
  const hasDoubledQuote = /[^\t\n]""/.test(text);
  const someCell = (holds: (cell: string) => boolean): boolean => rows.some(({ cells }) => cells.some(holds));
  // A quotation that runs over two rows parses as one cell, with a tab and a line break in it.
  const isBare = (cell: string): boolean => cell.includes('"') || (cell.includes("\t") && cell.includes("\n"));
  if (!hasDoubledQuote && someCell(isBare)) return false;
  const quotesAll = text.trimStart().startsWith('"');
  return quotesAll || hasDoubledQuote || someCell((cell) => cell.includes("\n")) || quotesJustCommas(text);
}

/** Excel quotes each cell that has a comma, even between tabs. */
function quotesJustCommas(text: string): boolean {
  const isQuoted = (cell: string): boolean => cell.length > 1 && cell.startsWith('"') && cell.endsWith('"');
  return text.includes(",") && text.matchAll(/[^\t\r\n]+/g).every(([cell]) => isQuoted(cell) === cell.includes(","));
}

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function writeCsv(rows: (string | number | boolean | null)[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
