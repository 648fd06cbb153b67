import { readTable, type TableRow } from "../containers/table.ts";
import { rootOf } from "../containers/xml.ts";
import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";
import { refuseAsTooLong } from "./glossary.ts";
import { GlossaryTable, HEADER_ROWS } from "./glossary-table.ts";
import type { GlossaryFormat } from "./term-format.ts";

/** A table with commas, semicolons or tabs. */
export const csvGlossary: GlossaryFormat = {
  // A term may begin like a tag, so both ends of the file must look like XML.
  recognises: ({ text }) => rootOf(text) === undefined || !text.trimEnd().endsWith(">"),
  readGlossary(reading, add) {
    const mostRows = reading.limits.glossaryEntries + HEADER_ROWS;
    const rows = readTable(reading, { mostRows });
    if (rows.length > mostRows) refuseAsTooLong(reading, rows[mostRows].line);
    const table = new GlossaryTable(reading, taken(rows));
    if (table.header) reportOverruns(reading, table.header.row, rows);
    table.readInto(add);
  },
};

/** Leaves a blank in each row's place, so that it makes room for its entry. */
function* taken(rows: TableRow[]): Generator<TableRow> {
  const blank = { cells: [], line: 0 };
  for (const [index, row] of rows.entries()) {
    rows[index] = blank;
    yield row;
  }
}

/** A comma that lacks its quotes would otherwise move a term's second half into the next column. */
function reportOverruns(reading: Reading, header: TableRow, rows: TableRow[]): void {
  const width = header.cells.length;
  for (const { cells, line } of rows) {
    if (cells.findLastIndex((cell) => cell.trim()) < width) continue;
    const message = `The row has ${count(cells.length, "cell")}, but the header has ${width}. Put a term with a comma or a semicolon in quotes, and write a|b for several accepted forms.`;
    reading.report("invalid_table", message, line);
  }
}
