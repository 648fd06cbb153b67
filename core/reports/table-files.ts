/** Renders a table as a file to download: CSV or JSON. */
import { writeCsv } from "../formats/files/table.ts";
import { type CaptionedTable, layOut, type Table } from "./table.ts";

function dataOf(table: Table): { ids: string[]; rows: (string | number | boolean | null)[][] } {
  const { columns, sections } = layOut(table, "data");
  return {
    ids: columns.map(({ id }) => id),
    rows: sections.flatMap(({ items }) => items.map(({ cells }) => cells.map(({ value }) => value ?? null))),
  };
}

/** The signatures are columns, since a comment or a footer would trip up whatever reads the file. */
export function toCsv(table: CaptionedTable): string {
  const { signatures = {} } = table;
  const { ids, rows } = dataOf(table);
  const header = [...ids, ...Object.keys(signatures).map((id) => `${id}_signature`)];
  return writeCsv([header, ...rows.map((row) => [...row, ...Object.values(signatures)])]);
}

export function toJson(table: CaptionedTable): string {
  const { caption, signatures = {} } = table;
  const { ids, rows } = dataOf(table);
  const records = rows.map((row) => Object.fromEntries(ids.map((id, index) => [id, row[index]])));
  return JSON.stringify({ caption, signatures, rows: records }, null, 2);
}
