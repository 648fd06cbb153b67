/** The files that conditions hand out with their sources. */
import { count } from "../base/wording.ts";
import type { Table } from "./table.ts";

interface HandoutRow {
  testSet: string;
  condition: string;
  name: string;
  bytes: number;
  uploadedAt: string;
}

export function formatSize(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  return bytes < 2 ** 20 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/** A page shows the files of one test set, and fills the column `remove` with a link. */
export function handoutsTable<Row extends HandoutRow>(rows: readonly Row[]): Table<Row> {
  return {
    rows,
    empty: "No file is handed out, or none that is open to you yet.",
    columns: [
      { id: "testSet", title: "test set", only: ["terminal"], cell: ({ testSet }) => testSet },
      { id: "name", title: "File", terminalTitle: "file", cell: ({ name }) => name },
      { id: "condition", title: "Condition", terminalTitle: "condition", cell: ({ condition }) => condition },
      { id: "size", title: "Size", terminalTitle: "size", align: "right", cell: ({ bytes }) => formatSize(bytes) },
      {
        id: "uploaded",
        title: "Uploaded",
        terminalTitle: "uploaded",
        class: "wide-only",
        cell: (row) => row.uploadedAt,
      },
      { id: "remove", title: "Action", only: ["page"], align: "right" },
    ],
  };
}
