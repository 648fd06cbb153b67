/** Finds the columns of a glossary's table that hold statuses and flags, and reads a row's cells under them. */
import type { Side } from "../../base/test-set.ts";
import { isKnownLanguage, languageName } from "../../language/codes.ts";
import type { Reading } from "../files/reading.ts";
import type { TableRow } from "../files/table.ts";
import type { GlossaryTerm } from "./entries.ts";
import { type Field, fieldNamed, lettersOf, type Mark, marksOf, yesOrNo } from "./marks.ts";
import type { Remarks } from "./remarks.ts";

/** The columns that hold each side's terms, counted from 0. A side has several where each synonym has its own. */
export type TermColumns = Record<Side, number[]>;

export interface FieldColumn {
  column: number;
  name: string;
  field: Field;
  /** The column of the term that it describes. A field of the whole row has none. */
  of?: number;
}

/** The Glossary Converter for MultiTerm puts a column's level before its name, as in ">>T<<Status". */
export const LEVEL = /^\s*>>[ELIT]<</;
const SIDE_NAMES = { source: /^(?:source|src)(?:term)?$/, target: /^(?:target|tgt|trg|translation)(?:term)?$/ };
const LONGEST_NAME = 80;

/** Leaves out the fields of other languages, and those that only say whether a source term is in good use. */
export function fieldColumnsIn({ languages }: Reading, header: string[], terms: TermColumns): FieldColumn[] {
  const termColumns = [...terms.source, ...terms.target];

  /** "Status [pt-BR]" goes with "Term [pt-BR]" alone, whatever other Portuguese the table has. */
  function columnsCalled(qualifier: string): number[] {
    const isCalled = (cell: string): boolean =>
      lettersOf(cell).replace(/^term[[(]|[\])]$/g, "") === lettersOf(qualifier);
    const named = [...header.keys()].filter((column) => isCalled(header[column]));
    if (named.length > 0) return named;
    const side = (["target", "source"] as const).find(
      (each) => SIDE_NAMES[each].test(lettersOf(qualifier)) || languages[each].takes(qualifier),
    );
    return side ? terms[side] : [];
  }

  const found = header.flatMap((name, column): FieldColumn[] => {
    if (termColumns.includes(column) || name.length > LONGEST_NAME) return [];
    const field = fieldNamed(name.replace(LEVEL, ""));
    if (field) {
      const isBetween = field === "status" && column > terms.source[0] && column < terms.target[0];
      const isRepeated = header.some((other, index) => index !== column && other === name);
      const of = isRepeated || isBetween || name.startsWith(">>T") ? languageBefore(header, column, termColumns) : -1;
      return [{ column, name, field, ...(of !== -1 && { of }) }];
    }
    return qualifiedFields(name).flatMap(({ field, qualifier }) => {
      const columns = columnsCalled(qualifier);
      const of = columns.findLast((each) => each < column) ?? columns.at(0);
      return of === undefined ? [] : [{ column, name, field, of }];
    });
  });
  return found.filter(
    ({ field, of }) => of === undefined || terms.target.includes(of) || (terms.source.includes(of) && !isOfUse(field)),
  );
}

function isOfUse(field: Field): boolean {
  return field === "status" || field === "forbidden" || field === "preferred";
}

/** The ways to read a name as a field and its language: "Status [de]", "de_status" or "Target status". */
function qualifiedFields(name: string): { field: Field; qualifier: string }[] {
  const text = name.trim().replace(/[\])]$/, "");
  return [...text.matchAll(/[\s_:.[(-]+/g)].flatMap(({ 0: gap, index }) => {
    const halves = [text.slice(0, index), text.slice(index + gap.length)];
    return [halves, halves.toReversed()].flatMap(([label, qualifier]) => {
      const field = fieldNamed(label);
      return field ? [{ field, qualifier }] : [];
    });
  });
}

/** MultiTerm repeats a term's fields after the column of each language. Gives -1 before the first language. */
function languageBefore(header: string[], column: number, termColumns: number[]): number {
  return header.findLastIndex((cell, index) => index < column && (termColumns.includes(index) || isLanguage(cell)));
}

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
let languageNames: Set<string> | undefined;

/** Codes of three letters do not count, because a header such as "POS" or "URL" could pass for one. */
function isLanguage(header: string): boolean {
  const name = header.replace(LEVEL, "").split("(")[0].trim();
  if (isLanguageCode(name)) return name.toLowerCase() !== "id";
  languageNames ??= new Set(LETTERS.flatMap((a) => LETTERS.map((b) => languageName(a + b).toLowerCase())));
  return name.length > 2 && languageNames.has(name.toLowerCase());
}

export function isLanguageCode(text: string): boolean {
  return /^[a-z]{2}(?:[-_]|$)/i.test(text.trim()) && isKnownLanguage(text);
}

/** Removes the apostrophe that keeps a spreadsheet from running a cell as a formula. */
export function cellAt({ cells }: TableRow, column: number): string {
  return (cells[column] ?? "").replace(/^'(?=[=+\-@])/, "");
}

/** The terms in a row's columns, each with the marks that its fields and the row's give it. */
export function termsIn(
  row: TableRow,
  terms: TermColumns,
  fields: FieldColumn[],
  remarks: Remarks,
): { sources: GlossaryTerm[]; targets: GlossaryTerm[] } {
  const marks: { of?: number; mark: Mark }[] = [];
  const named: GlossaryTerm[] = [];
  for (const { column, name, field, of } of fields) {
    const value = cellAt(row, column);
    // Under "forbidden" or "preferred", a cell either says yes or no of the row's target, or names forms itself.
    const namesForms = yesOrNo(value) === undefined && fieldNamed(value) !== field;
    if (field === "forbidden" && namesForms) named.push({ text: value, marks: [field] });
    else if (field === "preferred" && namesForms && terms.target.some((each) => lists(cellAt(row, each), value))) {
      named.push({ text: value, marks: [field] });
    } else marks.push(...marksOf({ field, name, value, line: row.line }, remarks).map((mark) => ({ of, mark })));
  }
  const termAt = (column: number): GlossaryTerm => ({
    text: cellAt(row, column),
    marks: marks.filter(({ of }) => of === undefined || of === column).map(({ mark }) => mark),
  });
  return { sources: terms.source.map(termAt), targets: [...terms.target.map(termAt), ...named] };
}

function lists(cell: string, form: string): boolean {
  return [...cell.split("|"), ...cell.split(/\|| \/ |; /)].some((each) => each.trim() === form.trim());
}
