import type { TableRow } from "../containers/table.ts";
import type { Reading } from "../reading.ts";
import { count, listSome } from "../wording.ts";
import { bareColumns, type Columns, columnsNamedBy, filledColumns } from "./columns.ts";
import { languageTest } from "./language-test.ts";
import type { GlossaryRow } from "./term-format.ts";

/** How far down a header may stand, below a title or some notes. */
export const HEADER_ROWS = 20;

/** The rows of a text file or a sheet, read as a glossary. */
export class GlossaryTable {
  readonly header?: { row: TableRow; columns: Columns };
  readonly #reading: Reading;
  readonly #first: TableRow[] = [];
  readonly #rest: IterableIterator<TableRow>;

  /** It reads as far as the header. `rows` has no blank ones. */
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

/** Without the apostrophe that keeps a spreadsheet from running a cell as a formula. */
function unguarded(cell: string): string {
  return cell.replace(/^'(?=[=+\-@])/, "");
}

function pairTest({ langs }: Reading, { languages }: Columns): (row: TableRow) => boolean {
  const tests = (["source", "target"] as const).map((side) => {
    const names = languageTest(langs[side]);
    return ({ cells }: TableRow): boolean => {
      const code = languages && cells[languages[side]]?.trim();
      return !code || names(code);
    };
  });
  return (row) => tests.every((test) => test(row));
}
