/** Tables in a terminal have no borders, so that they can be pasted, grepped and cut. */
import Grid from "cli-table3";
import { cellText, layOut, type Table } from "../../core/reports/table.ts";
import { visible } from "./terminal.ts";

const BORDERS = [
  ...["top", "top-mid", "top-left", "top-right", "bottom", "bottom-mid", "bottom-left", "bottom-right"],
  ...["left", "left-mid", "mid", "mid-mid", "right", "right-mid", "middle"],
];

/** Lines up text that has no headings, such as labels and their values. A table with headings is a `Table`. */
export function table(rows: string[][], colAligns: Grid.HorizontalAlignment[] = []): string {
  const grid = new Grid({
    chars: Object.fromEntries(BORDERS.map((border) => [border, ""])),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
    colAligns,
  });
  grid.push(...rows.map((row) => row.map(visible)));
  return grid.toString().replace(/ +$/gm, "");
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
