import { type Side, tagOf } from "../../base/test-set.ts";
import { count, listSome, quote } from "../../base/wording.ts";
import { isKnownLanguage } from "../../language/codes.ts";
import { firstLines } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import { readTable, type TableRow } from "../files/table.ts";
import { entryOfPair, type FileSegment, type Format, type Role } from "../segments/format.ts";

/** The header may stand under a title. */
const HEADER_LINES = 3;
const LONGEST_HEADER = 2000;
const SOURCE_NAME = /^(?:source|src)$/i;
const TARGET_NAME = /^(?:target|tgt|ref(?:erence)?)[ _-]?\d?$/i;
const TWO_LETTER_CODE = /^[a-z]{2}(?:[-_]|$)/i;

/** A table with a column for each language, under a header that names them. */
export const parallelTable: Format<"tsv"> = {
  name: "tsv",
  title: "parallel TSV",
  recognises: (reading) => headerDelimiter(reading) !== undefined,
  readEntries,
};

function headerDelimiter(reading: Reading): string | undefined {
  for (const line of firstLines(reading.text).slice(0, HEADER_LINES)) {
    if (line.length > LONGEST_HEADER) continue;
    for (const delimiter of ["\t", ";", ","]) {
      const names = line.replaceAll('"', "").split(delimiter);
      // A table of other languages is recognised too, so that it is refused and not scored as lines of text.
      if (isHeader(reading, names) || (delimiter === "\t" && names.filter(isLanguageCode).length > 1)) return delimiter;
    }
  }
  return undefined;
}

function isLanguageCode(name: string): boolean {
  return TWO_LETTER_CODE.test(name.trim()) && isKnownLanguage(name);
}

/** Whether the cells name both sides, in whatever region or script. */
function isHeader({ languages }: Reading, cells: string[]): boolean {
  if (cells.length < 2) return false;
  const source = cells.findIndex((cell) => languages.source.names(cell) || SOURCE_NAME.test(cell.trim()));
  const isTarget = (cell: string): boolean => languages.target.names(cell) || TARGET_NAME.test(cell.trim());
  return source !== -1 && cells.some((cell, index) => index !== source && isTarget(cell));
}

/** Each further column in the target language is a further reference. */
function columnsOf(
  { languages }: Reading,
  { cells, line }: TableRow,
): { source: number; targets: number[] } | undefined {
  const columns = (side: Side, word: RegExp, among: number[]): number[] => {
    const picked = new Set(
      languages[side].pick(among, (index) => cells[index], { line, areReferences: side === "target" }),
    );
    return among.filter((index) => picked.has(index) || word.test(cells[index].trim()));
  };
  const all = [...cells.keys()];
  const [source] = columns("source", SOURCE_NAME, all);
  const targets = columns(
    "target",
    TARGET_NAME,
    all.filter((index) => index !== source),
  );
  return source !== undefined && targets.length > 0 ? { source, targets } : undefined;
}

function* readEntries(reading: Reading, role: Role): Generator<FileSegment> {
  const { limits } = reading;
  const rows = readTable(reading, {
    delimiter: headerDelimiter(reading),
    mostRows: limits.segments + HEADER_LINES,
    holdsSentences: true,
  });
  const header = rows.slice(0, HEADER_LINES).find(({ cells }) => isHeader(reading, cells));
  const columns = header && columnsOf(reading, header);
  if (!header || !columns) return refuseHeader(reading, rows);
  const fewest = Math.max(columns.source, ...columns.targets) + 1;
  for (const { cells, line } of rows.slice(rows.indexOf(header) + 1)) {
    if (cells.length < fewest || cells.slice(header.cells.length).some((cell) => cell.trim())) {
      const message = `The row has ${count(cells.length, "cell")}, but the header has ${header.cells.length}. Give it a cell for each column, and put a cell in quotes if it holds a line break or what divides the cells.`;
      reading.report("invalid_table", message, line);
      continue;
    }
    const references = columns.targets.map((column) => cells[column]);
    yield entryOfPair({ line, source: cells[columns.source], references }, role);
  }
}

function refuseHeader(reading: Reading, rows: TableRow[]): never {
  const [source, target] = [tagOf(reading.langs, "source"), tagOf(reading.langs, "target")];
  const header = rows.slice(0, HEADER_LINES).find(({ cells }) => cells.some(isLanguageCode)) ?? rows.at(0);
  const message = `The table needs a column "${source}" and a column "${target}", but its header has ${listSome((header?.cells ?? []).map(quote))}. Check the language pair.`;
  return reading.refuse("wrong_language", message, header?.line);
}
