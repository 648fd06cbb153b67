/** Tables in a terminal have no borders, so that they can be pasted, grepped and cut. */
import Grid from "cli-table3";
import { cellText, layOut, type Table } from "../../core/reports/table.ts";
import { visible } from "./terminal.ts";

const GAP = "  ";

/** Counts the columns that text takes on a screen, where a Chinese character takes two. */
function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  // The library only measures, since its own layout takes time by the square of the rows.
  const grid = new Grid({ style: { head: [], border: [], "padding-left": 0, "padding-right": 1 } });
  grid.push([text]);
  return grid.width - "| |".length;
}

/** Lines up text that has no headings, such as labels and their values. A table with headings is a `Table`. */
export function table(rows: string[][], aligns: ("left" | "right")[] = []): string {
  const cells = rows.map((row) => row.map(visible).map((text) => ({ text, width: widthOf(text) })));
  const widths: number[] = [];
  for (const row of cells)
    for (const [index, { width }] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, width);
  function padded({ text, width }: { text: string; width: number }, index: number): string {
    const padding = " ".repeat(widths[index] - width);
    return aligns[index] === "right" ? padding + text : text + padding;
  }
  return cells.map((row) => row.map(padded).join(GAP).trimEnd()).join("\n");
}

export function terminalTable<Row>(description: Table<Row>): string {
  if (description.rows.length === 0 && description.empty !== undefined) return description.empty;
  const { columns, groupRows, sections } = layOut(description, "terminal");
  const titles = columns.map(({ title = "", terminalTitle = title }) => terminalTitle);
  // A heading stands over the first of its columns.
  const headings = (groupRows.length > 1 ? groupRows : []).map((runs) =>
    runs.flatMap(({ heading, items }) => items.map((_, index) => (index === 0 && heading?.title) || "")),
  );
  // A figure gets an ASCII minus, which other programs can read.
  const rows = sections.flatMap(({ items }) =>
    items.map(({ cells }) =>
      cells.map((cell, index) => cellText(cell).replaceAll("−", columns[index].align === "right" ? "-" : "−")),
    ),
  );
  const aligns = columns.map(({ align }) => align);
  // All sections are laid out together, so that their columns line up.
  const lines = table([...headings, titles, ...rows], aligns).split("\n");
  const head = lines.splice(0, headings.length + 1);
  const body = sections.flatMap(({ heading, items }, index) => [
    ...(index > 0 ? [""] : []),
    ...(heading?.title ? [`${visible(heading.title)}:`] : []),
    ...lines.splice(0, items.length),
  ]);
  return [...head, ...body].join("\n");
}
