/** Renders a table as LaTeX, to `\input` into a paper. Its only package is booktabs. */

import { type Lines, type Part, SIGNATURE_FONT, type Span, type Style, splitIntoParts } from "./latex-parts.ts";
import { escapeLatex, oneLine, STAND_IN, wrap } from "./latex-text.ts";
import type { CaptionedTable } from "./table.ts";

/** LaTeX fails once some 50 floats wait for a page, and the paper has its own. */
const MOST_WAITING_FLOATS = 16;
/** A caption's words may break at this width in ems, which is under half a column. */
const WIDEST_WORD = 10;

const STAND_IN_DEFINITION = [
  "% pdfLaTeX lacks some of these characters, so a transliteration or a code point stands in for them.",
  `% With XeLaTeX or LuaLaTeX and a font that has them, put \\newcommand{${STAND_IN}}[2]{#1} in the preamble.`,
  `\\providecommand{${STAND_IN}}[2]{#2}`,
];

const row = (cells: string[]): string => `${cells.join(" & ")} \\\\`;

const font = ({ fontSize, lineHeight }: Pick<Style, "fontSize" | "lineHeight">): string =>
  `\\fontsize{${fontSize}}{${lineHeight}}\\selectfont`;

/** Neighbouring cells line up with the top line of a stack, or with its bottom line. */
function stack(lines: Lines, align: string, anchor: "t" | "b"): string {
  const text = lines.map(escapeLatex).join("\\\\");
  return lines.length > 1 ? `\\begin{tabular}[${anchor}]{@{}${align}@{}}${text}\\end{tabular}` : text;
}

/** Gives the row of the groups' titles, and a short rule under each. */
function groupRow(spans: Span[]): string[] {
  let last = 0;
  const rules = spans.map(({ title, columns }) => {
    last += columns;
    return title ? `\\cmidrule(lr){${last - columns + 1}-${last}}` : "";
  });
  const titles = spans.map(({ title = [], columns }) => `\\multicolumn{${columns}}{c}{${stack(title, "c", "b")}}`);
  return [row(titles), rules.join("")];
}

function tabular({ groupRows, columns, rows }: Part): string[] {
  const aligns = columns.map(({ align }) => align[0]);
  const sections = Map.groupBy(rows, ({ section }) => section);
  return [
    `\\begin{tabular}{${aligns.join("")}}`,
    "\\toprule",
    ...groupRows.flatMap(groupRow),
    row(columns.map(({ title }, index) => stack(title, aligns[index], "b"))),
    ...[...sections].flatMap(([{ title }, own]) => [
      "\\midrule",
      ...(title ? [row([`\\multicolumn{${columns.length}}{l}{${stack(title, "l", "t")}}`])] : []),
      ...own.map(({ cells }) =>
        row(
          cells.map(({ lines, isBold }, index) => {
            const text = stack(lines, aligns[index], "t");
            return isBold ? `\\textbf{${text}}` : text;
          }),
        ),
      ),
    ]),
    "\\bottomrule",
    "\\end{tabular}",
  ];
}

function signatureLines({ signatures }: Part): string[] {
  return [
    `\\par\\smallskip${font(SIGNATURE_FONT)}`,
    "\\begin{tabular}{@{}l@{}}",
    ...signatures.flat().map((line) => row([escapeLatex(line)])),
    "\\end{tabular}",
  ];
}

function float(part: Part, style: Style, caption: string): string[] {
  const environment = style.isWide ? "table*" : "table";
  const words = oneLine(caption)
    .split(" ")
    .map((word) => wrap(word, WIDEST_WORD).map(escapeLatex).join("\\allowbreak{}"));
  return [
    `\\begin{${environment}}[tp]`,
    `\\centering\\frenchspacing${font(style)}\\setlength{\\tabcolsep}{${style.padding}pt}`,
    ...(part.rows.length > 0 || part.signatures.length === 0 ? tabular(part) : []),
    ...(part.signatures.length > 0 ? signatureLines(part) : []),
    `\\caption{${words.join(" ")}}`,
    `\\end{${environment}}`,
  ];
}

export function toLatex(table: CaptionedTable): string {
  const { style, parts } = splitIntoParts(table);
  const floats = parts.flatMap((part, index) => [
    ...(index > 0 && index % MOST_WAITING_FLOATS === 0 ? ["\\clearpage"] : []),
    ...float(part, style, parts.length > 1 ? `${table.caption} Part ${index + 1} of ${parts.length}.` : table.caption),
  ]);
  return [
    "% Needs \\usepackage{booktabs}. It fits ACL's style, with \\usepackage{times} and \\usepackage[T1]{fontenc}.",
    ...Object.entries(table.signatures ?? {}).flatMap(([id, signature]) =>
      signature ? oneLine(`% ${id}: ${signature}`) : [],
    ),
    ...(floats.some((line) => line.includes(STAND_IN)) ? STAND_IN_DEFINITION : []),
    ...floats,
    "",
  ].join("\n");
}
