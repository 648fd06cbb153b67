/** Reads a glossary from a table. A workbook's sheets are read in the same way as a CSV file. */

import { count, listSome, quote } from "../../base/wording.ts";
import { isKnownLanguage, sameLanguage } from "../../language/codes.ts";
import type { LanguageChoice } from "../files/language-choice.ts";
import type { Reading } from "../files/reading.ts";
import { readTable, type TableRow } from "../files/table.ts";
import { rootOf } from "../files/xml.ts";
import { type GlossaryFormat, type GlossaryRow, lettersOf, refuseAsTooLong } from "./entries.ts";

/** A table with commas, semicolons or tabs. */
export const csvGlossary: GlossaryFormat = {
  // A term may begin like a tag, so both ends of the file must look like XML.
  recognises: ({ text }) => rootOf(text) === undefined || !text.trimEnd().endsWith(">"),
  readGlossary(reading, add) {
    const mostRows = reading.limits.glossaryEntries + HEADER_ROWS;
    const rows = readTable(reading, {
      mostRows,
      onOpenQuote: ({ text, line }) => reading.flawed.add("openQuote", [text], line),
    });
    if (rows.length > mostRows) refuseAsTooLong(reading, rows[mostRows].line);
    const table = new GlossaryTable(reading, drain(rows));
    table.readInto(add, table.header?.row.cells.length);
  },
};

/** Empties the list as it yields it, so that a large table's rows and its entries are not in memory together. */
function* drain(rows: TableRow[]): Generator<TableRow> {
  const blank = { cells: [], line: 0 };
  for (const [index, row] of rows.entries()) {
    rows[index] = blank;
    yield row;
  }
}

/** How far down a header may stand, below a title or some notes. */
const HEADER_ROWS = 20;

/** The rows of a text file or a sheet, read as a glossary. */
export class GlossaryTable {
  readonly header?: { row: TableRow; columns: Columns };
  readonly #reading: Reading;
  readonly #first: TableRow[] = [];
  readonly #rest: IterableIterator<TableRow>;

  /** Reads as far as the header. `rows` must have no blank rows. */
  constructor(reading: Reading, rows: IterableIterator<TableRow>) {
    this.#reading = reading;
    this.#rest = rows;
    while (!this.header && this.#first.length < HEADER_ROWS) {
      const next = rows.next();
      if (next.done) break;
      const columns = columnsNamedBy(reading, next.value);
      if (columns) this.header = { row: next.value, columns };
      else this.#first.push(next.value);
    }
  }

  get isEmpty(): boolean {
    return !this.header && this.#first.length === 0;
  }

  /** A row with text past `width` cells is flawed: a comma that lacks its quotes has moved half of a term. */
  readInto(add: (row: GlossaryRow) => void, width = Infinity): void {
    if (this.header) this.#readBelow(this.header.row, this.header.columns, width, add);
    else this.#readBare(add);
  }

  #readBelow(header: TableRow, columns: Columns, width: number, add: (row: GlossaryRow) => void): void {
    const isInPair = pairTest(this.#reading, columns);
    const skipped: number[] = [];
    for (const row of this.#rest) {
      // Files that were joined repeat their header.
      const isHeader = [columns.source, columns.target].every((column) => row.cells[column] === header.cells[column]);
      if (isHeader) continue;
      const overruns = row.cells.findLastIndex((cell) => cell.trim()) >= width;
      if (overruns) add({ ...entryIn(row, columns), flaw: "extraCells" });
      else if (isInPair(row)) add(entryIn(row, columns));
      else skipped.push(row.line);
    }
    if (skipped.length === 0) return;
    const message = `Rows for another language pair are left out: ${count(skipped.length, "row")} (line ${listSome(skipped)}).`;
    this.#reading.warn("rows_skipped", message);
  }

  #readBare(add: (row: GlossaryRow) => void): void {
    const columns = bareColumns(this.#reading, this.#first);
    for (const rows of [this.#first, this.#rest]) {
      for (const row of rows) {
        const filled = filledColumns(row);
        const overruns =
          filled.length > 1 && (filled.length > 2 || filled[0] !== columns.source || filled[1] !== columns.target);
        add({ ...entryIn(row, columns), ...(overruns && { flaw: "extraCells" }) });
      }
    }
  }
}

function entryIn({ cells, line }: TableRow, { source, target, preferred = -1 }: Columns): GlossaryRow {
  const [term, forms, marked] = [source, target, preferred].map((column) => unguarded(cells[column] ?? ""));
  // Other glossaries have "yes" or "x" under that header, which is no form.
  const isForm = marked !== "" && forms.split("|").some((form) => form.trim() === marked.trim());
  return { source: term, targets: [forms], ...(isForm && { preferred: marked }), line };
}

/** Removes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
function unguarded(cell: string): string {
  return cell.replace(/^'(?=[=+\-@])/, "");
}

function pairTest(reading: Reading, { languages }: Columns): (row: TableRow) => boolean {
  const tests = (["source", "target"] as const).map((side) => {
    return ({ cells }: TableRow): boolean => {
      const code = languages && cells[languages[side]]?.trim();
      return !code || reading.languages[side].takes(code);
    };
  });
  return (row) => tests.every((test) => test(row));
}

type SourceOrTarget = "source" | "target";

/** Columns further to the right are not read. */
export const MOST_COLUMNS = 256;

const NAMES: Record<SourceOrTarget, RegExp> = {
  source: /^(?:(?:source|src)(?:string|term|text)?s?|terms?)$/,
  target: /^(?:(?:target|tgt|trg)(?:string|term|text)?s?|translations?)$/,
};

/** Where a glossary's table has what, counted from 0. */
export interface Columns {
  source: number;
  target: number;
  /** This column names the preferred one of a row's targets. It is -1 if the table has none. */
  preferred?: number;
  /** The columns that give each row a language pair of its own, as TICO-19's do. Each is -1 if the table lacks it. */
  languages?: Record<SourceOrTarget, number>;
}

/** The columns that a row names, if it is a header. */
function columnsNamedBy(reading: Reading, row: TableRow): Columns | undefined {
  const cells = row.cells.slice(0, MOST_COLUMNS);
  const where = (holds: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, index) => (holds(cell) ? [index] : []));
  const byLanguage = (side: SourceOrTarget): number[] => {
    const choice = reading.languages[side];
    const labelOf = (column: number): string => languageLabel(cells[column], choice);
    return choice.pick([...cells.keys()], labelOf, { line: row.line, code: "ambiguous_columns" });
  };
  const byName = (side: SourceOrTarget): number[] => where((cell) => NAMES[side].test(lettersOf(cell)));
  // Languages come first, because beside them a column "source" says where an entry is from.
  const pairs = [
    [byLanguage("source"), byLanguage("target")],
    [byName("source"), byName("target")],
    [byName("source"), byLanguage("target")],
    [byLanguage("source"), byName("target")],
  ].filter(([sources, targets]) => sources.length > 0 && targets.length > 0 && sources[0] !== targets[0]);
  if (pairs.length === 0) return undefined;

  const repeated = pairs[0].find((columns) => columns.length > 1);
  if (repeated) {
    const headers = listSome(repeated.map((column) => quote(cells[column])));
    const message = `The columns ${headers} name the same side of the glossary. Keep one, and write a|b in it for several accepted forms.`;
    reading.refuse("ambiguous_columns", message, row.line);
  }
  const [[source], [target]] = pairs[0];
  const languageOf = (side: SourceOrTarget): number =>
    cells.findIndex((cell) => [`${side}lang`, `${side}language`].includes(lettersOf(cell)));
  const preferred = cells.findIndex((cell) => lettersOf(cell) === "preferred");
  return { source, target, preferred, languages: { source: languageOf("source"), target: languageOf("target") } };
}

/** A table without a header must have just two columns: the source, and then the target. */
function bareColumns(reading: Reading, rows: TableRow[]): Columns {
  const first = rows.find((row) => filledColumns(row).length > 1);
  const [source, target, third] = first ? filledColumns(first) : [];
  const { langs, languages } = reading;
  for (const choice of Object.values(languages)) choice.refuseIfOnlySiblings(first?.line);
  const cure = `Put "${langs.source}" and "${langs.target}", or "source" and "target", above the two columns.`;
  if (!first) {
    const message = `The file's format cannot be told: it has no two columns. A glossary is CSV, TSV, XLSX, TBX or JSON, and a term list is as WMT23 or the Automotive Test Suite write it.`;
    return reading.refuse("unknown_format", message);
  }
  const cells = filledColumns(first)
    .slice(0, MOST_COLUMNS)
    .map((column) => first.cells[column]);
  const isOurs = (cell: string): boolean => sameLanguage(cell, langs.source) || sameLanguage(cell, langs.target);
  const found = listSome(cells.map(quote));
  if (cells.some(isOurs) && cells.filter(isKnownLanguage).length > 1) {
    reading.refuse("wrong_language", `The columns are ${found}. Check the language pair. ${cure}`, first.line);
  }
  if (third !== undefined) {
    reading.refuse("missing_columns", `None of ${found} tells the source from the target. ${cure}`, first.line);
  }
  return { source, target };
}

function filledColumns({ cells }: TableRow): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim());
}

/** A header may say more in brackets: "French (France)", or "Term (fr)". */
function languageLabel(header: string, choice: LanguageChoice): string {
  if (choice.names(header)) return header;
  const [before, inBrackets = ""] = header.split(/[()]/, 2);
  const isLabel = Object.values(NAMES).some((name) => name.test(lettersOf(before)));
  return isLabel ? inBrackets : before;
}
