import { writeCsv } from "../../../../core/formats/files/table.ts";
import type { DataTable } from "./data-table.ts";

/** The signatures are columns, since a comment or a footer would trip up whatever reads the file. */
export function toCsv({ columns, rows, signatures }: DataTable): string {
  const header = [...columns.map(({ id }) => id), ...Object.keys(signatures).map((id) => `${id}_signature`)];
  return writeCsv([header, ...rows.map((row) => [...columns.map(({ id }) => row[id]), ...Object.values(signatures)])]);
}
