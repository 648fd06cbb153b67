// The XLSX libraries are either asynchronous or hold every cell at once, which takes more than a Worker's memory.
// A glossary needs only the text of cells, and that streams out of the zip and XML readers (ECMA-376, part 1, 18).
import type { TableRow } from "../containers/table.ts";
import { readElementText, readXml, type XmlEvent, type XmlOpen } from "../containers/xml.ts";
import { type ZipEntry, zipEntries } from "../containers/zip.ts";
import { decodeFile, unwrapFile } from "../input-file.ts";
import type { Reading } from "../reading.ts";
import { count } from "../wording.ts";
import { MOST_COLUMNS } from "./columns.ts";

export interface Sheet {
  name: string;
  /** Without the blank ones. */
  rows: Generator<TableRow>;
}

type Events = Generator<XmlEvent, void>;

/** The sheets that are not hidden, in the order of their tabs. */
export function readSheets(reading: Reading): Sheet[] {
  const open = partOpener(reading);
  const elements = (path: string, name: string): Map<string, string>[] =>
    Array.from(opening(open(path), name), ({ attributes }, index) => {
      checkParts(reading, index + 1);
      return attributes;
    });
  const sheets = elements("workbook.xml", "sheet").filter((sheet) => (sheet.get("state") ?? "visible") === "visible");
  const links = elements("_rels/workbook.xml.rels", "relationship");
  const stringsPath = links.find((link) => link.get("type")?.endsWith("/sharedStrings"))?.get("target");
  const strings = stringsPath === undefined ? [] : readStrings(open(stringsPath));
  return sheets.map((sheet) => {
    const path = links.find((link) => link.get("id") === sheet.get("id"))?.get("target") ?? "";
    return { name: sheet.get("name") ?? "", rows: readRows(open(path), strings) };
  });
}

/** Parts are named from the folder `xl`. They are unpacked when read, and count towards one limit together. */
function partOpener(reading: Reading): (path: string) => Events {
  const { fileBytes } = reading.limits;
  const parts = new Map<string, ZipEntry>();
  for (const entry of zipEntries(unwrapFile(reading.file, reading.limits))) {
    checkParts(reading, parts.set(`/${entry.path}`, entry).size);
  }
  let unpacked = 0;
  return function* (path) {
    const part = parts.get(path.startsWith("/") ? path : `/xl/${path}`);
    if (!part) {
      const message = "The file is a zip, but no whole XLSX workbook. Save the glossary as XLSX or CSV, and send that.";
      return reading.refuse("unknown_format", message);
    }
    const bytes = part.unpack(fileBytes);
    unpacked += bytes.length;
    if (unpacked > fileBytes) {
      const message = `The workbook unpacks to more than the limit of ${count(fileBytes, "byte")}. Save the glossary as CSV, which is smaller.`;
      reading.refuse("file_too_large", message);
    }
    yield* readXml(reading, decodeFile({ name: reading.name, bytes }, reading.limits));
  };
}

function checkParts(reading: Reading, parts: number): void {
  if (parts <= reading.limits.zipFiles) return;
  const message = `The workbook passes the limit of ${count(reading.limits.zipFiles, "part")}. Save the glossary's sheet alone, or as CSV.`;
  reading.refuse("too_many_files", message);
}

function opening(events: Events, name: string): IteratorObject<XmlOpen> {
  return events.filter((event): event is XmlOpen => event.kind === "open" && event.name === name);
}

function readStrings(events: Events): string[] {
  return Array.from(opening(events, "si"), () => readText(events, "si"));
}

function* readRows(events: Events, strings: string[]): Generator<TableRow> {
  let row: TableRow = { cells: [], line: 0 };
  let column = -1;
  for (const event of events) {
    if (event.kind === "open" && event.name === "row") {
      row = { cells: [], line: Number(event.attributes.get("r")) || row.line + 1 };
      column = -1;
    } else if (event.kind === "open" && event.name === "c") {
      column = columnOf(event.attributes.get("r")) ?? column + 1;
      const text = cellText(event.attributes.get("t"), readText(events, "c"), strings);
      if (column >= MOST_COLUMNS || !text.trim()) continue;
      while (row.cells.length < column) row.cells.push("");
      row.cells[column] = text;
    } else if (event.kind === "close" && event.name === "row" && row.cells.length > 0) yield row;
  }
}

/** Joins the runs of a rich text, and leaves out a formula and the phonetic guide that Japanese cells carry. */
function readText(events: Events, element: string): string {
  let text = "";
  for (let event = events.next().value; event; event = events.next().value) {
    if (event.kind === "close" && event.name === element) break;
    if (event.kind !== "open") continue;
    if (event.name === "rph") readElementText(events);
    else if (event.name === "t" || event.name === "v") text += readElementText(events);
  }
  return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

function cellText(type: string | undefined, value: string, strings: string[]): string {
  if (value === "" || type === "e") return "";
  if (type === "b") return value === "0" ? "FALSE" : "TRUE";
  return type === "s" ? (strings[Number(value)] ?? "") : value;
}

/** `A1` is in column 0, and `AA1` in column 26. */
function columnOf(address = ""): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(address)?.[0];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}
