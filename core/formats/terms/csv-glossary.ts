import { readTable, type TableRow } from "../containers/table.ts";
import { rootOf } from "../containers/xml.ts";
import { refuseAsTooLong } from "./glossary.ts";
import { GlossaryTable, HEADER_ROWS } from "./glossary-table.ts";
import type { GlossaryFormat } from "./term-format.ts";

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
    const table = new GlossaryTable(reading, taken(rows));
    table.readInto(add, table.header?.row.cells.length);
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
