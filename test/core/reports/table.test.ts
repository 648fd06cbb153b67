import { expect, test } from "vitest";
import { terminalTable } from "../../../cli/terminal/table.ts";
import { toLatex } from "../../../core/reports/latex.ts";
import { type CaptionedTable, fields, intervalColumns, layOut } from "../../../core/reports/table.ts";
import { toCsv, toJson } from "../../../core/reports/table-files.ts";

interface Row {
  system: string;
  id: string;
  gain?: number;
  interval?: number[];
  isLate?: boolean;
}

const group = { title: "BLEU & co" };
const table: CaptionedTable<Row> = {
  id: "gains",
  caption: "Gains",
  signatures: { bleu: "nrefs:1" },
  rows: [
    { system: "=SUM(A1)", id: "s1", gain: -1.2345, interval: [-2, -0.5] },
    { system: "系统", id: "s2", gain: -0.001, interval: [0.63, 0.63] },
    { system: "\\a\u001b[2J\nb", id: "s3", isLate: true },
  ],
  sectionOf: ({ isLate }) => (isLate ? { title: "Late" } : undefined),
  columns: [
    ...fields({ system: "System", id: undefined }),
    {
      id: "gain",
      title: "Gain",
      terminalTitle: "gain",
      decimals: 2,
      group,
      cell: ({ gain }) => gain ?? { value: null, text: "pending" },
    },
    ...intervalColumns("gain_", ({ interval }: Row) => interval, { group }),
    { id: "actions", title: "Actions" },
  ],
};

test("each medium has the columns that are meant for it", () => {
  const ids = (medium) => layOut(table, medium).columns.map(({ id }) => id);
  expect(ids("page")).toEqual(["system", "gain", "gain_interval", "actions"]);
  expect(ids("terminal")).toEqual(["system", "gain", "gain_interval"]);
  expect(ids("data")).toEqual(["system", "id", "gain", "gain_low", "gain_high"]);
});

test("a terminal lines up wide characters and sections, and shows control characters", () => {
  expect(terminalTable(table).split("\n")).toEqual([
    "System                 gain    95% interval",
    "=SUM(A1)              -1.23  -2.00 to -0.50",
    "系统                   0.00          ±<0.01",
    "",
    "Late:",
    "\\a\\u001b[2J\\u000ab  pending               –",
  ]);
});

test("a group ends with its outer group, and a terminal shows both", () => {
  const columns = ["a", "a", "b"].map((title, index) => ({
    id: `c${index}`,
    title: `c${index}`,
    group: { title: "BLEU" },
    outerGroup: { title },
    cell: () => index,
  }));
  expect(terminalTable({ rows: [{}], columns }).split("\n")).toEqual([
    "   a         b",
    "BLEU      BLEU",
    "  c0  c1    c2",
    "   0   1     2",
  ]);
});

test("a terminal says what an empty table has to say", () => {
  expect(terminalTable({ ...table, rows: [], empty: "Nothing yet." })).toBe("Nothing yet.");
});

test("CSV and JSON hold values with every digit, and never the text for readers", () => {
  expect(toCsv(table).split("\r\n").slice(0, 2)).toEqual([
    "system,id,gain,gain_low,gain_high,bleu_signature",
    `"'=SUM(A1)",s1,-1.2345,-2,-0.5,nrefs:1`,
  ]);
  expect(JSON.parse(toJson(table)).rows[2]).toMatchObject({ id: "s3", gain: null, gain_low: null });
});

test("LaTeX has the groups and sections, and escapes every text", () => {
  expect(
    toLatex(table)
      .match(/\\begin\{tabular\}.*\\bottomrule/s)[0]
      .split("\n"),
  ).toEqual([
    "\\begin{tabular}{lrr}",
    "\\toprule",
    "\\multicolumn{1}{c}{} & \\multicolumn{2}{c}{BLEU \\& co} \\\\",
    "\\cmidrule(lr){2-3}",
    "System & Gain & 95\\% interval \\\\",
    "\\midrule",
    "=SUM(A1) & $-$1.23 & $-$2.00 to $-$0.50 \\\\",
    "\\unicodetext{系统}{{[}U+7CFB]{[}U+7EDF]} & 0.00 & $\\pm$\\textless{}0.01 \\\\",
    "\\midrule",
    "\\multicolumn{3}{l}{Late} \\\\",
    "\\textbackslash{}a {[}2J b & pending & -- \\\\",
    "\\bottomrule",
  ]);
});
