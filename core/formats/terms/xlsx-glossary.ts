import { isZip } from "../containers/zip.ts";
import type { Reading } from "../reading.ts";
import { listSome, quote } from "../wording.ts";
import { GlossaryTable } from "./glossary-table.ts";
import type { GlossaryFormat, GlossaryRow } from "./term-format.ts";
import { readSheets } from "./workbook.ts";

/** Both an XLS file and an XLSX file with a password begin so. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** An Excel workbook. Every sheet with a header is read; if none has one, the first sheet is. */
export const xlsxGlossary: GlossaryFormat = {
  recognises: (reading) => isZip(reading.file) || isCompoundFile(reading),
  readGlossary,
};

function readGlossary(reading: Reading, add: (row: GlossaryRow) => void): void {
  if (isCompoundFile(reading)) {
    const message = "The file is an old XLS workbook, or has a password. Save it as XLSX or CSV, with no password.";
    reading.refuse("unsupported_format", message);
  }
  const sheets = readSheets(reading)
    .map(({ name, rows }) => ({ name, table: new GlossaryTable(reading, rows) }))
    .filter(({ table }) => !table.isEmpty);
  const headed = sheets.filter(({ table }) => table.header);
  const chosen = headed.length > 0 ? headed : sheets.slice(0, 1);
  for (const { table } of chosen) table.readInto(add);

  const skipped = sheets.filter((sheet) => !chosen.includes(sheet)).map(({ name }) => quote(name));
  if (skipped.length === 0) return;
  reading.warn(
    "sheets_skipped",
    `These sheets have no header for the two languages, and were not read: ${listSome(skipped)}.`,
  );
}

function isCompoundFile({ file }: Reading): boolean {
  return COMPOUND_FILE.every((byte, index) => file.bytes[index] === byte);
}
