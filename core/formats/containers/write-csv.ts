import Papa from "papaparse";

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function writeCsv(rows: (string | number | boolean | null)[][]): string {
  return `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
