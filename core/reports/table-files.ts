/** Renders a table as a file to download: CSV, JSON or LaTeX. */
import { writeCsv } from "../formats/files/table.ts";
import { type CaptionedTable, type Cell, type Column, cellText, layOut, type Run, type Table } from "./table.ts";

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

/** LaTeX's special characters, those that its default fonts misprint, and symbols that pdfLaTeX lacks. */
const LATEX_COMMANDS: Record<string, string> = {
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end or a rule, these two would be read as an argument.
  "[": "{[}",
  "*": "{*}",
  "⁺": "$^+$",
  "⁻": "$^-$",
  "−": "$-$",
  "–": "--",
  "≤": "$\\leq$",
  "±": "$\\pm$",
  τ: "$\\tau$",
  κ: "$\\kappa$",
  ρ: "$\\rho$",
};

function escapeLatex(text: string): string {
  const oneLine = text.replace(/[\s\p{Cc}]+/gu, " ");
  return Array.from(oneLine, (character) => LATEX_COMMANDS[character] ?? character).join("");
}

function latexCell(cell: Cell): string {
  const text = cellText(cell);
  return escapeLatex(typeof cell.value === "number" ? text.replace(/^-/, "−") : text);
}

const latexRow = (cells: string[]): string => `${cells.join(" & ")} \\\\`;

const spanning = (columns: number, align: "l" | "c", text: string): string =>
  `\\multicolumn{${columns}}{${align}}{${escapeLatex(text)}}`;

/** The row of the groups' titles, and a short rule under each. */
function latexGroups(groups: Run<Column>[]): string[] {
  let last = 0;
  const rules = groups.map(({ heading, items }) => {
    last += items.length;
    return heading ? `\\cmidrule(lr){${last - items.length + 1}-${last}}` : "";
  });
  const titles = groups.map(({ heading, items }) => spanning(items.length, "c", heading?.title ?? ""));
  return [latexRow(titles), rules.join("")];
}

export function toLatex(table: CaptionedTable): string {
  const { columns, groupRows, sections } = layOut(table, "latex");
  return [
    "% Needs \\usepackage{booktabs}.",
    ...Object.entries(table.signatures ?? {}).map(([id, signature]) => `% ${id}: ${signature}`.replace(/\s+/g, " ")),
    "\\begin{table}",
    "\\centering",
    `\\begin{tabular}{${columns.map(({ align }) => align[0]).join("")}}`,
    "\\toprule",
    ...groupRows.flatMap(latexGroups),
    latexRow(columns.map(({ title = "" }) => escapeLatex(title))),
    ...sections.flatMap(({ heading, items }) => [
      "\\midrule",
      ...(heading?.title ? [latexRow([spanning(columns.length, "l", heading.title)])] : []),
      ...items.map(({ cells }) => latexRow(cells.map(latexCell))),
    ]),
    "\\bottomrule",
    "\\end{tabular}",
    `\\caption{${escapeLatex(table.caption)}}`,
    "\\end{table}",
    "",
  ].join("\n");
}
