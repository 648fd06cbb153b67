import Table from "cli-table3";
import { visible } from "./terminal.ts";

const BORDERS = [
  ...["top", "top-mid", "top-left", "top-right", "bottom", "bottom-mid", "bottom-left", "bottom-right"],
  ...["left", "left-mid", "mid", "mid-mid", "right", "right-mid", "middle"],
];

/** Columns with no borders, so that the result can be pasted, grepped and cut. */
export function table(rows: string[][], colAligns: Table.HorizontalAlignment[] = []): string {
  const layout = new Table({
    chars: Object.fromEntries(BORDERS.map((border) => [border, ""])),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
    colAligns,
  });
  layout.push(...rows.map((row) => row.map(visible)));
  return layout.toString().replace(/ +$/gm, "");
}
