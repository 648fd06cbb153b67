import { isKnownLanguage, sameLanguage } from "../../language/codes.ts";
import type { TableRow } from "../containers/table.ts";
import type { Reading } from "../reading.ts";
import { listSome, quote } from "../wording.ts";
import { languageTest } from "./language-test.ts";
import { lettersOf } from "./tidy.ts";

type Side = "source" | "target";

/** Columns further to the right are not read. */
export const MOST_COLUMNS = 256;

const NAMES: Record<Side, RegExp> = {
  source: /^(?:(?:source|src)(?:string|term|text)?s?|terms?)$/,
  target: /^(?:(?:target|tgt|trg)(?:string|term|text)?s?|translations?)$/,
};

/** Where a glossary's table has what, counted from 0. */
export interface Columns {
  source: number;
  target: number;
  /** Names the preferred one of a row's targets; -1 where there is none. */
  preferred?: number;
  /** The columns that give each row a language pair of its own, as TICO-19's do; -1 where there is none. */
  languages?: Record<Side, number>;
}

/** The columns that a row names, if it is a header. */
export function columnsNamedBy(reading: Reading, row: TableRow): Columns | undefined {
  const cells = row.cells.slice(0, MOST_COLUMNS);
  const where = (holds: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, index) => (holds(cell) ? [index] : []));
  const tests = { source: languageTest(reading.langs.source), target: languageTest(reading.langs.target) };
  const byLanguage = (side: Side): number[] => where((cell) => namesLanguage(cell, tests[side]));
  const byName = (side: Side): number[] => where((cell) => NAMES[side].test(lettersOf(cell)));
  // Languages come first, because beside them a column "source" says where an entry is from.
  const pairs = [
    [byLanguage("source"), byLanguage("target")],
    [byName("source"), byName("target")],
    [byName("source"), byLanguage("target")],
    [byLanguage("source"), byName("target")],
  ].filter(([sources, targets]) => sources.length > 0 && targets.length > 0 && sources[0] !== targets[0]);
  if (pairs.length === 0) return undefined;

  const repeated = pairs[0].find((columns) => columns.length > 1);
  if (repeated) {
    const headers = listSome(repeated.map((column) => quote(cells[column])));
    const message = `The columns ${headers} name the same side of the glossary. Keep one, and write a|b in it for several accepted forms.`;
    reading.refuse("ambiguous_columns", message, row.line);
  }
  const [[source], [target]] = pairs[0];
  const languageOf = (side: Side): number =>
    cells.findIndex((cell) => [`${side}lang`, `${side}language`].includes(lettersOf(cell)));
  const preferred = cells.findIndex((cell) => lettersOf(cell) === "preferred");
  return { source, target, preferred, languages: { source: languageOf("source"), target: languageOf("target") } };
}

/** A table without a header must have just two columns: the source, and then the target. */
export function bareColumns(reading: Reading, rows: TableRow[]): Columns {
  const first = rows.find((row) => filledColumns(row).length > 1);
  const [source, target, third] = first ? filledColumns(first) : [];
  const { langs } = reading;
  const cure = `Put "${langs.source}" and "${langs.target}", or "source" and "target", above the two columns.`;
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
    reading.refuse("missing_columns", `None of ${found} tells the source from the target. ${cure}`, first.line);
  }
  return { source, target };
}

export function filledColumns({ cells }: TableRow): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim());
}

/** A header may say more in brackets: "French (France)", or "Term (fr)". */
function namesLanguage(header: string, isLanguage: (text: string) => boolean): boolean {
  const [before, inBrackets = ""] = header.split(/[()]/, 2);
  const isLabel = Object.values(NAMES).some((name) => name.test(lettersOf(before)));
  return isLanguage(isLabel ? inBrackets : before);
}
