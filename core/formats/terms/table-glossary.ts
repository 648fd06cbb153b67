/** Reads a glossary from a table. A workbook's sheets are read in the same way as a CSV file. */
import type { Side } from "../../base/test-set.ts";
import { count, listSome, quote } from "../../base/wording.ts";
import { isKnownLanguage, sameLanguage } from "../../language/codes.ts";
import type { LanguageChoice } from "../files/language-choice.ts";
import { firstLines } from "../files/lines.ts";
import type { Reading } from "../files/reading.ts";
import { readTable, type TableRow } from "../files/table.ts";
import { rootOf } from "../files/xml.ts";
import { type GlossaryCollector, type GlossaryFormat, type GlossaryRow, refuseAsTooLong } from "./entries.ts";
import { fieldNamed, lettersOf, markOfStatus } from "./marks.ts";
import type { Remarks } from "./remarks.ts";
import {
  cellAt,
  type FieldColumn,
  fieldColumnsIn,
  isLanguageCode,
  LEVEL,
  type TermColumns,
  termsIn,
} from "./table-fields.ts";

/** OmegaT begins a glossary with this comment. */
const OMEGAT_START = /^\s*# Glossary in tab-separated format/i;

/** A table with commas, semicolons or tabs. */
export const csvGlossary: GlossaryFormat = {
  // A term may begin like a tag, so both ends of the file must look like XML.
  recognises: ({ text }) => rootOf(text) === undefined || !text.trimEnd().endsWith(">"),
  readGlossary(reading, collector) {
    const mostRows = reading.limits.glossaryEntries + HEADER_ROWS;
    const isOmegaT = OMEGAT_START.test(reading.text);
    const hasTabs = firstLines(reading.text).some((line) => line.includes("\t"));
    const rows = readTable(reading, {
      mostRows,
      delimiter: isOmegaT && hasTabs ? "\t" : undefined,
      onOpenQuote: ({ text, line }) => reading.flawed.add("openQuote", [text], line),
    });
    if (rows.length > mostRows) refuseAsTooLong(reading, rows[mostRows].line);
    const table = new GlossaryTable(reading, drain(rows));
    table.readInto(collector, { width: table.header?.row.cells.length, mayHaveNotes: isOmegaT || hasTabs });
  },
};

/** Empties the list as it yields it, so that a large table's rows and its entries are not in memory together. */
function* drain(rows: TableRow[]): Generator<TableRow> {
  const blank = { cells: [], line: 0 };
  for (const [index, row] of rows.entries()) {
    rows[index] = blank;
    yield row;
  }
}

/** How far down a header may stand, below a title or some notes. */
const HEADER_ROWS = 20;

/** The rows of a text file or a sheet, read as a glossary. */
export class GlossaryTable {
  readonly header?: { row: TableRow; columns: Columns };
  readonly #reading: Reading;
  readonly #first: TableRow[] = [];
  readonly #rest: IterableIterator<TableRow>;

  /** Reads the rows among which the header may stand. `rows` must have no blank rows. */
  constructor(reading: Reading, rows: IterableIterator<TableRow>) {
    this.#reading = reading;
    this.#rest = rows;
    while (this.#first.length < HEADER_ROWS) {
      const next = rows.next();
      if (next.done) break;
      this.#first.push(next.value);
    }
    for (const [index, row] of this.#first.entries()) {
      const columns = columnsNamedBy(reading, row);
      if (!columns) continue;
      // Each row of a DeepL glossary names both languages, and would pass for a header. A table of one row is taken
      // for DeepL's if the codes are in its third and fourth cells.
      if (holdCodes(this.#first, this.#first.length > 1 ? [columns.source[0], columns.target[0]] : [2, 3])) continue;
      if (namesLanguagesLikeOthers(reading, row, columns, this.#first)) break;
      this.header = { row, columns };
      this.#first.splice(0, index + 1);
      break;
    }
  }

  get isEmpty(): boolean {
    return !this.header && this.#first.length === 0;
  }

  /**
   * A row with text past `width` cells is flawed: a comma that lacks its quotes has moved half of a term. Between tabs
   * that cannot happen, so there a third cell may be a note.
   */
  readInto(collector: GlossaryCollector, { width = Infinity, mayHaveNotes = false } = {}): void {
    if (this.header) this.#readColumns(this.header.row.cells, this.header.columns, width, collector);
    else if (holdCodes(this.#first, [2, 3])) this.#readColumns([], DEEPL_COLUMNS, width, collector);
    else this.#readBare(mayHaveNotes && hasOmegaTRows(this.#first), collector);
  }

  *#rows(): Generator<TableRow> {
    yield* this.#first;
    yield* this.#rest;
  }

  #readColumns(header: string[], columns: Columns, width: number, { add, remarks }: GlossaryCollector): void {
    const isInPair = pairTest(this.#reading, columns);
    const skipped: number[] = [];
    const filled = new Set<number>();
    for (const row of this.#rows()) {
      // Files that were joined repeat their header.
      const isRepeated = (column: number): boolean => column in header && row.cells[column] === header[column];
      if (isRepeated(columns.source[0]) && isRepeated(columns.target[0])) continue;
      const inRow = filledColumns(row);
      if (inRow.some((column) => column >= width)) add({ ...rowIn(row, columns, remarks), flaw: "extraCells" });
      else if (!isInPair(row)) skipped.push(row.line);
      else {
        add(rowIn(row, columns, remarks));
        for (const column of inRow) filled.add(column);
      }
    }
    remarkOnIgnored(header, filled, columns, remarks);
    if (skipped.length === 0) return;
    const message = `Rows for another language pair are left out: ${count(skipped.length, "row")} (line ${listSome(skipped)}).`;
    this.#reading.warn("rows_skipped", message);
  }

  #readBare(hasNotes: boolean, { add, remarks }: GlossaryCollector): void {
    if (!hasNotes) refuseIfRowsNameLanguages(this.#reading, this.#first);
    const columns = hasNotes ? FIRST_TWO : bareColumns(this.#reading, this.#first);
    const [[source], [target]] = [columns.source, columns.target];
    for (const row of this.#rows()) {
      if (hasNotes && isComment(row)) continue;
      const filled = filledColumns(row);
      const entry = rowIn(row, columns, remarks);
      if (hasNotes) {
        // A note that is nothing but a status is read as one.
        const mark = markOfStatus(cellAt(row, 2));
        if (filled.some((column) => column > (mark ? 2 : 1))) remarks.add("columns_ignored", "notes", "(column 3)");
        add(mark ? { ...entry, targets: [{ text: cellAt(row, target), marks: [mark] }] } : entry);
      } else {
        const overruns = filled.length > 1 && (filled.length > 2 || filled[0] !== source || filled[1] !== target);
        add({ ...entry, ...(overruns && { flaw: "extraCells" }) });
      }
    }
  }
}

const FIRST_TWO: Columns = { source: [0], target: [1], fields: [] };
/** DeepL writes no header, and ends each row with the codes of its two languages. */
const DEEPL_COLUMNS: Columns = { ...FIRST_TWO, languages: { source: 2, target: 3 } };

/** Tells whether a test holds for most rows, leaving out titles and others that have only one cell. */
function inMostRows(rows: TableRow[], test: (row: TableRow) => boolean): boolean {
  const entries = rows.filter((row) => filledColumns(row).length > 1);
  return entries.filter(test).length > entries.length / 2;
}

/** Tells whether most rows have two terms, and a language's code in each of these columns. */
function holdCodes(rows: TableRow[], columns: number[]): boolean {
  return inMostRows(
    rows,
    (row) => filledColumns(row).length > 3 && columns.every((column) => isLanguageCode(cellAt(row, column))),
  );
}

function namesBothLanguages({ languages }: Reading, { cells }: TableRow): boolean {
  const some = cells.slice(0, MOST_COLUMNS);
  return Object.values(languages).every((choice) => some.some((cell) => choice.names(cell)));
}

/** Tells whether a row that seems a header is an entry, in a table whose entries each name their languages. */
function namesLanguagesLikeOthers(reading: Reading, row: TableRow, columns: Columns, rows: TableRow[]): boolean {
  if (filledColumns(row).length < 3) return false;
  const others = rows.filter(({ cells }) => cells.join() !== row.cells.join());
  const startsWithNumber = /^\d+$/.test(row.cells[0]);
  if (startsWithNumber && inMostRows(others, (other) => namesBothLanguages(reading, other))) return true;
  const termColumns = [columns.source[0], columns.target[0]];
  const titles = termColumns.map((column) => row.cells[column]);
  return inMostRows(others, (other) => termColumns.some((column) => titles.includes(other.cells[column])));
}

/** Refuses the tables without a header that show which tool wrote them, and whose terms could only be guessed. */
function refuseIfRowsNameLanguages(reading: Reading, rows: TableRow[]): void {
  const entries = rows.filter((row) => filledColumns(row).length > 1);
  if (entries.length < 2) return;
  const [{ line, cells }] = entries;
  const isOurs = (cell: string): boolean => Object.values(reading.languages).some((choice) => choice.names(cell));
  const codes = [...cells.slice(0, MOST_COLUMNS).keys()].find(
    (column) => isOurs(cells[column]) && inMostRows(entries, (row) => isLanguageCode(cellAt(row, column))),
  );
  if (codes !== undefined) {
    const message = `The table has no header, and column ${codes + 1} has language codes. A DeepL glossary has four columns: the source term, the target term, and the code of each. Restore those, or keep the terms of one language pair alone. ${askForHeader(reading)}`;
    reading.refuse("missing_columns", message, line);
  }
  if (inMostRows(entries, (row) => filledColumns(row).length > 3 && namesBothLanguages(reading, row))) {
    const message = `The table has no header, and each row names its languages, so it does not say which cells are terms and statuses. ${FROM_MULTITERM} ${askForHeader(reading)}`;
    reading.refuse("missing_columns", message, line);
  }
}

const FROM_MULTITERM = "If this is MultiTerm's tab-delimited export, export the termbase as XML or TBX instead.";

function askForHeader({ langs }: Reading): string {
  return `Put "${langs.source}" and "${langs.target}", or "source" and "target", above the two columns.`;
}

/**
 * OmegaT writes no header, and a note in the third cell. A file without its opening comment is told by a row that lacks
 * the note.
 */
function hasOmegaTRows(rows: TableRow[]): boolean {
  if (rows.some(({ cells }) => OMEGAT_START.test(cells[0]))) return true;
  const entries = rows.filter((row) => !isComment(row));
  const shapes = new Set(entries.map((row) => filledColumns(row).join()));
  return shapes.has("0,1") && shapes.has("0,1,2") && !entries.every(({ cells }) => /^\d+$/.test(cells[0]));
}

function isComment(row: TableRow): boolean {
  return row.cells[0].startsWith("#") && filledColumns(row).length === 1;
}

function rowIn(row: TableRow, columns: Columns, remarks: Remarks): GlossaryRow {
  const { headword, fields, ...terms } = columns;
  const isBlank = (column: number): boolean => !cellAt(row, column).trim();
  if (headword && terms[headword.side].every(isBlank)) {
    const cells = row.cells.map((cell, column) =>
      column === terms[headword.side][0] ? row.cells[headword.column] : cell,
    );
    return { ...termsIn({ ...row, cells }, terms, fields, remarks), line: row.line };
  }
  return { ...termsIn(row, terms, fields, remarks), line: row.line };
}

/** Names the columns that have text and were not read. The concepts' numbers in a term bank's export are left out. */
function remarkOnIgnored(header: string[], filled: Set<number>, columns: Columns, remarks: Remarks): void {
  const { source, target, fields, headword, languages } = columns;
  const read = [
    source,
    target,
    fields.map(({ column }) => column),
    headword?.column,
    Object.values(languages ?? {}),
  ].flat();
  if (header[2] === "preferred" && header[3] === "concept") read.push(3);
  for (const column of [...filled].sort((a, b) => a - b)) {
    if (read.includes(column)) continue;
    const name = header[column]?.trim() ?? "";
    const isUnique = name !== "" && header.filter((other) => other.trim() === name).length === 1;
    remarks.add("columns_ignored", isUnique ? name : `${name} (column ${column + 1})`);
  }
}

function pairTest(reading: Reading, { languages }: Columns): (row: TableRow) => boolean {
  const tests = (["source", "target"] as const).map((side) => {
    return ({ cells }: TableRow): boolean => {
      const code = languages && cells[languages[side]]?.trim();
      return !code || reading.languages[side].takes(code);
    };
  });
  return (row) => tests.every((test) => test(row));
}

/** Columns further to the right are not read. */
export const MOST_COLUMNS = 256;

const NAMES: Record<Side, RegExp> = {
  source: /^(?:(?:source|src)(?:string|term|text)?s?|terms?)$/,
  target: /^(?:(?:target|tgt|trg)(?:string|term|text)?s?|translations?)$/,
};

/** Where a glossary's table has what, counted from 0. */
export interface Columns extends TermColumns {
  fields: FieldColumn[];
  /** Lokalise has the base language's term in the column "term", and may leave that language's own column empty. */
  headword?: { column: number; side: Side };
  /** The columns that give each row a language pair of its own, as TICO-19's do. Each is -1 if the table lacks it. */
  languages?: Record<Side, number>;
}

/** The columns that a row names, if it is a header. */
function columnsNamedBy(reading: Reading, row: TableRow): Columns | undefined {
  const cells = row.cells.slice(0, MOST_COLUMNS);
  const where = (holds: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, index) => (holds(cell) ? [index] : []));
  const byLanguage = (side: Side): number[] => {
    const choice = reading.languages[side];
    const labelOf = (column: number): string => languageLabel(cells[column], choice);
    return choice.pick([...cells.keys()], labelOf, { line: row.line, code: "ambiguous_columns" });
  };
  const byName = (side: Side): number[] => where((cell) => NAMES[side].test(lettersOf(cell)));
  // Languages come first, because beside them a column "source" says where an entry is from.
  const pairs = [
    [byLanguage("source"), byLanguage("target")],
    [byName("source"), byName("target")],
    [byName("source"), byLanguage("target")],
    [byLanguage("source"), byName("target")],
  ].filter(([sources, targets]) => sources.length > 0 && targets.length > 0 && sources[0] !== targets[0]);
  if (pairs.length === 0) return undefined;

  // A language that heads several columns in the same words has a synonym in each, as MultiTerm writes them.
  const repeated = pairs[0].find((columns) => columns.some((column) => cells[column] !== cells[columns[0]]));
  if (repeated) {
    const headers = listSome(repeated.map((column) => quote(cells[column])));
    const message = `The columns ${headers} name the same side of the glossary. Keep one, and write a|b in it for several accepted forms.`;
    reading.refuse("ambiguous_columns", message, row.line);
  }
  const [source, target] = pairs[0];
  const languageOf = (side: Side): number =>
    cells.findIndex((cell) => [`${side}lang`, `${side}language`].includes(lettersOf(cell)));
  return {
    source,
    target,
    fields: fieldColumnsIn(reading, cells, { source, target }),
    headword: headwordIn(cells, { source, target }),
    languages: { source: languageOf("source"), target: languageOf("target") },
  };
}

/** Finds a column "term". It holds the source, unless the table is Lokalise's and its first language is the target. */
function headwordIn(header: string[], { source, target }: TermColumns): Columns["headword"] {
  const column = header.findIndex((cell) => lettersOf(cell) === "term");
  if (column === -1 || source.includes(column)) return undefined;
  const hasFlags = header.some((cell) => fieldNamed(cell) === "translatable");
  return { column, side: hasFlags && header.findIndex(isLanguageCode) === target[0] ? "target" : "source" };
}

/** A table without a header must have just two columns: the source, and then the target. */
function bareColumns(reading: Reading, rows: TableRow[]): Columns {
  const first = rows.find((row) => filledColumns(row).length > 1);
  const [source, target, third] = first ? filledColumns(first) : [];
  const { langs, languages } = reading;
  for (const choice of Object.values(languages)) choice.refuseIfOnlySiblings(first?.line);
  const cure = askForHeader(reading);
  if (!first) {
    const message = `The file's format cannot be told: it has no two columns. A glossary is CSV, TSV, XLSX, TBX or JSON, and a term list is as WMT23 or the Automotive Test Suite write it.`;
    return reading.refuse("unknown_format", message);
  }
  const cells = filledColumns(first)
    .slice(0, MOST_COLUMNS)
    .map((column) => first.cells[column]);
  const isOurs = (cell: string): boolean => sameLanguage(cell, langs.source) || sameLanguage(cell, langs.target);
  const found = listSome(cells.map(quote));
  if (cells.some(isOurs) && cells.filter(isKnownLanguage).length > 1) {
    reading.refuse("wrong_language", `The columns are ${found}. Check the language pair. ${cure}`, first.line);
  }
  if (third !== undefined) {
    const hint = /^\d+$/.test(cells[0]) ? ` ${FROM_MULTITERM}` : "";
    reading.refuse("missing_columns", `None of ${found} tells the source from the target. ${cure}${hint}`, first.line);
  }
  return { source: [source], target: [target], fields: [] };
}

function filledColumns({ cells }: TableRow): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim());
}

/** A header may say more in brackets: "French (France)", "Term (fr)" or "Term [fr]". It may be "French term" too. */
function languageLabel(header: string, choice: LanguageChoice): string {
  const name = header.replace(LEVEL, "").replace(/[ _]terms?$/i, "");
  if (choice.names(name)) return name;
  const [before, inBrackets = ""] = name.split(/[()[\]]/, 2);
  const isLabel = Object.values(NAMES).some((label) => label.test(lettersOf(before)));
  return isLabel ? inBrackets : before;
}
