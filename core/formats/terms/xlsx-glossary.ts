import { count, listSome, quote } from "../../base/wording.ts";
import { isZip, type ZipEntry, zipEntries } from "../files/archives.ts";
import { decodeFile, type InputFile, unwrapFile } from "../files/input-file.ts";
import type { Reading } from "../files/reading.ts";
import type { TableRow } from "../files/table.ts";
import { childrenOf, readElementText, readXml, type XmlEvent } from "../files/xml.ts";
import type { GlossaryCollector, GlossaryFormat } from "./entries.ts";
import { GlossaryTable, MOST_COLUMNS } from "./table-glossary.ts";

/** An Excel workbook. Every visible sheet with a header is read; if none has one, the first visible sheet is. */
export const xlsxGlossary: GlossaryFormat = {
  recognises: ({ workbook }) => workbook !== undefined,
  readGlossary,
};

function readGlossary(reading: Reading, collector: GlossaryCollector): void {
  const { workbook } = reading;
  if (!workbook || !isZip(workbook)) {
    const message = "The file is an old XLS workbook, or has a password. Save it as XLSX or CSV, with no password.";
    reading.refuse("unsupported_format", message);
  }
  const { visible, hidden } = readSheets(reading, workbook);
  const sheets = visible
    .map(({ name, rows }) => ({ name, table: new GlossaryTable(reading, rows) }))
    .filter(({ table }) => !table.isEmpty);
  if (hidden.length > 0) {
    const message = `These sheets are hidden, and were not read: ${listSome(hidden.map(quote))}. Unhide those that have terms.`;
    if (sheets.length === 0) reading.refuse("empty_glossary", message);
    reading.warn("sheets_hidden", message);
  }
  const headed = sheets.filter(({ table }) => table.header);
  const chosen = headed.length > 0 ? headed : sheets.slice(0, 1);
  for (const { table } of chosen) table.readInto(collector);

  const skipped = sheets.filter((sheet) => !chosen.includes(sheet)).map(({ name }) => quote(name));
  if (skipped.length > 0) {
    const message = `These sheets have no header for the two languages, and were not read: ${listSome(skipped)}.`;
    reading.warn("sheets_skipped", message);
  }
}

// The XLSX libraries are either asynchronous or hold every cell at once, which takes more than a Worker's memory.
// A glossary needs only the text of cells, and that streams out of the zip and XML readers (ECMA-376, part 1, 18).

interface Sheet {
  name: string;
  /** Blank rows are left out. */
  rows: Generator<TableRow>;
}

type Events = Generator<XmlEvent, void>;

/** Gives the visible sheets in the order of their tabs, and the names of the hidden ones. */
function readSheets(reading: Reading, workbook: InputFile): { visible: Sheet[]; hidden: string[] } {
  const parts = new Parts(reading, workbook);
  const main = parts.linksOf("/").find(({ type }) => type === "officeDocument")?.path ?? "/xl/workbook.xml";
  const sheets = readAttributes(reading, parts.open(main), "sheet");
  if (sheets.length === 0) refuseAsNoWorkbook(reading);
  const links = parts.linksOf(main);
  const stringsPath = links.find(({ type }) => type === "sharedStrings")?.path;
  // Some writers link to shared strings that they never write, since all their strings are inline.
  const strings =
    stringsPath !== undefined && parts.has(stringsPath) ? readStrings(parts.open(stringsPath)) : undefined;
  const { visible = [], hidden = [] } = Object.groupBy(sheets, (sheet) =>
    (sheet.get("state") ?? "visible") === "visible" ? "visible" : "hidden",
  );
  const stringAt = (index: number): string => (strings ?? refuseAsNoWorkbook(reading))[index] ?? "";
  return {
    visible: visible.map((sheet) => {
      const path = links.find(({ id }) => id === sheet.get("id"))?.path ?? "";
      return { name: sheet.get("name") ?? "", rows: readRows(parts.open(path), stringAt) };
    }),
    hidden: hidden.map((sheet) => sheet.get("name") ?? ""),
  };
}

/** A relationship leads from one part to another. Its type is the last word of the type's URI. */
interface Link {
  id?: string;
  type?: string;
  path: string;
}

/** The files in a workbook's zip (ECMA-376, part 2). They are unpacked when read, and share one limit. */
class Parts {
  readonly #reading: Reading;
  readonly #entries = new Map<string, ZipEntry>();
  #unpacked = 0;

  constructor(reading: Reading, workbook: InputFile) {
    this.#reading = reading;
    for (const entry of zipEntries(unwrapFile(workbook, reading.limits))) {
      checkParts(reading, this.#entries.set(resolvePath(entry.path, "/"), entry).size);
    }
  }

  has(path: string): boolean {
    return this.#entries.has(path);
  }

  *open(path: string): Events {
    const reading = this.#reading;
    const { fileBytes } = reading.limits;
    const bytes = (this.#entries.get(path) ?? refuseAsNoWorkbook(reading)).unpack(fileBytes);
    this.#unpacked += bytes.length;
    if (this.#unpacked > fileBytes) {
      const message = `The workbook unpacks to more than the limit of ${count(fileBytes, "byte")}. Save the glossary as CSV, which is smaller.`;
      reading.refuse("file_too_large", message);
    }
    yield* readXml(reading, decodeFile({ name: reading.name, bytes }, reading.limits));
  }

  /** The path `/` gives the links of the package itself. */
  linksOf(path: string): Link[] {
    const list = path.replace(/[^/]*$/, "_rels/$&.rels");
    if (!this.has(list)) return [];
    return readAttributes(this.#reading, this.open(list), "relationship").map((link) => ({
      id: link.get("id"),
      type: link.get("type")?.split("/").at(-1),
      path: resolvePath(link.get("target") ?? "", path),
    }));
  }
}

/** A part's name is a URL's path, in which letter case does not count. */
function resolvePath(target: string, from: string): string {
  return URL.parse(target.replace(/^[/\\]+/, "/"), `file://${from}`)?.pathname.toLowerCase() ?? "";
}

function refuseAsNoWorkbook(reading: Reading): never {
  const message = "The file is a zip, but no whole XLSX workbook. Save the glossary as XLSX or CSV, and send that.";
  return reading.refuse("unknown_format", message);
}

function checkParts(reading: Reading, parts: number): void {
  if (parts <= reading.limits.zipFiles) return;
  const message = `The workbook passes the limit of ${count(reading.limits.zipFiles, "part")}. Save the glossary's sheet alone, or as CSV.`;
  reading.refuse("too_many_files", message);
}

function readAttributes(reading: Reading, events: Events, element: string): Map<string, string>[] {
  return Array.from(childrenOf(events, [element]), ({ attributes }, index) => {
    checkParts(reading, index + 1);
    readElementText(events);
    return attributes;
  });
}

function readStrings(events: Events): string[] {
  return Array.from(childrenOf(events, ["si"]), () => readText(events));
}

function* readRows(events: Events, stringAt: (index: number) => string): Generator<TableRow> {
  let line = 0;
  for (const row of childrenOf(events, ["row"])) {
    line = Number(row.attributes.get("r")) || line + 1;
    const cells: string[] = [];
    let column = -1;
    for (const { attributes } of childrenOf(events, ["c"])) {
      column = columnOf(attributes.get("r")) ?? column + 1;
      const text = cellText(attributes.get("t"), readText(events), stringAt);
      if (column >= MOST_COLUMNS || !text.trim()) continue;
      while (cells.length < column) cells.push("");
      cells[column] = text;
    }
    if (cells.length > 0) yield { cells, line };
  }
}

/**
 * Joins the runs of a rich text, and leaves out a formula and the phonetic guide that Japanese cells carry. A value
 * beside an inline string only repeats it.
 */
function readText(events: Events): string {
  let [text, value] = ["", ""];
  for (const { name } of childrenOf(events, ["t", "v", "rph"])) {
    const part = readElementText(events);
    if (name === "t") text += part;
    if (name === "v") value = part;
  }
  return (text || value).replace(/_x([\dA-F]{4})_/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}

function cellText(type: string | undefined, value: string, stringAt: (index: number) => string): string {
  if (value === "" || type === "e") return "";
  if (type === "b") return value === "0" ? "FALSE" : "TRUE";
  return type === "s" ? stringAt(Number(value)) : value;
}

/** `A1` is in column 0, and `AA1` in column 26. */
function columnOf(address = ""): number | undefined {
  const letters = /^[A-Z]{1,3}/.exec(address)?.[0];
  return letters ? [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1 : undefined;
}
