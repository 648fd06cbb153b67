/** A download is its page's own address with `download=ID.EXTENSION` added, so it holds just what the page shows. */

import { create as attachment } from "content-disposition";
import { toLatex } from "../../../../core/reports/latex.ts";
import type { CaptionedTable } from "../../../../core/reports/table.ts";
import { toCsv, toJson } from "../../../../core/reports/table-files.ts";
import { refuseAsMissing } from "../../client/problem.ts";

export interface Download {
  /** Such as `board.csv`. */
  name: string;
  mediaType: string;
  write(): string | Promise<string>;
}

interface TableFormat {
  title: string;
  extension: string;
  mediaType: string;
  write(table: CaptionedTable): string;
}

const CSV: TableFormat = { title: "CSV", extension: "csv", mediaType: "text/csv", write: toCsv };
const JSON_FILE: TableFormat = { title: "JSON", extension: "json", mediaType: "application/json", write: toJson };
const LATEX: TableFormat = { title: "LaTeX", extension: "tex", mediaType: "application/x-tex", write: toLatex };

export function formatsOf({ forPaper }: Pick<CaptionedTable, "forPaper">): TableFormat[] {
  return forPaper ? [CSV, JSON_FILE, LATEX] : [CSV, JSON_FILE];
}

export function tableDownloads(...tables: CaptionedTable[]): Download[] {
  return tables.flatMap((table) =>
    formatsOf(table).map(({ extension, mediaType, write }) => ({
      name: `${table.id}.${extension}`,
      mediaType,
      write: () => write(table),
    })),
  );
}

export function downloadLink(page: URL, name: string): string {
  const search = new URLSearchParams(page.search);
  search.set("download", name);
  return `?${search}`;
}

/** Gives the file that the address asks for, if any. The page then returns it in place of its HTML. */
export async function askedDownload(page: URL, offered: Download[]): Promise<Response | undefined> {
  const name = page.searchParams.get("download");
  if (name === null) return undefined;
  const others = offered.length > 0 ? ` It has ${offered.map((download) => download.name).join(", ")}.` : "";
  const { mediaType, write } =
    offered.find((download) => download.name === name) ?? refuseAsMissing(`This page has no such download.${others}`);
  // A table's own name may have its track already.
  const chosen = ["track", "condition"].flatMap((choice) => page.searchParams.get(choice) || []);
  const stem = [
    ...page.pathname.split("/").slice(2),
    ...chosen.filter((choice) => !name.startsWith(`${choice}-`)),
  ].join("-");
  return new Response(await write(), {
    headers: {
      "Content-Type": `${mediaType}; charset=utf-8`,
      "Content-Disposition": attachment(`${stem}-${name}`.replace(/[^\w.-]+/g, "_")),
    },
  });
}
