import type { Cell, Column, DataTable } from "./data-table.ts";

/** Besides LaTeX's own characters: those that its default fonts misprint, and symbols that pdfLaTeX lacks. */
const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end or a rule, these would be read as an argument.
  "[": "{[}",
  "*": "{*}",
  "⁺": "$^+$",
  "⁻": "$^-$",
  "−": "$-$",
  τ: "$\\tau$",
  κ: "$\\kappa$",
  ...Object.fromEntries([..."&%$#_{}"].map((character) => [character, `\\${character}`])),
};

function escaped(text: string): string {
  return Array.from(text.replace(/[\s\p{Cc}]+/gu, " "), (character) => COMMANDS[character] ?? character).join("");
}

function cell(value: Cell, { decimals }: Column): string {
  if (value === null) return "--";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return escaped(value);
  return (decimals === undefined ? String(value) : value.toFixed(decimals)).replace("-", () => "$-$");
}

export function toLatex({ caption, columns, rows, signatures }: DataTable): string {
  const shown = columns.filter(({ title }) => title !== undefined);
  const alignments = shown.map(({ id }) => (rows.some((row) => typeof row[id] === "number") ? "r" : "l"));
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  return [
    "% Needs \\usepackage{booktabs}.",
    ...Object.entries(signatures).map(([id, signature]) => `% ${id}: ${signature}`.replace(/\s+/g, " ")),
    "\\begin{table}",
    "\\centering",
    `\\begin{tabular}{${alignments.join("")}}`,
    "\\toprule",
    line(shown.map(({ title = "" }) => escaped(title))),
    "\\midrule",
    ...rows.map((row) => line(shown.map((column) => cell(row[column.id] ?? null, column)))),
    "\\bottomrule",
    "\\end{tabular}",
    `\\caption{${escaped(caption)}}`,
    "\\end{table}",
    "",
  ].join("\n");
}
