import { expect, test } from "vitest";
import { terminalTable } from "../../../cli/terminal/table.ts";
import { labelsWith } from "../../../core/reports/labels.ts";
import { chooseColumns, rankingTable } from "../../../core/reports/ranking.ts";
import { printedByDefault, scoresTable } from "../../../core/reports/scores.ts";
import { toCsv } from "../../../core/reports/table-files.ts";

const labelOf = labelsWith([{ id: "comet", name: "COMET", kind: "generic", higherIsBetter: true, summary: "" }]);

/** Its figures are rounded to two decimals, as those of a hidden test set are. */
const entry = (system, rank) => ({
  ...{ submission: `id-${system}`, team: "North", system, primary: rank === 1, baseline: false },
  ...{ rank, rankRange: rank && [1, 2], pending: [], warnings: [] },
  scores: { comet: 0.63 },
  intervals: { comet: [0.63, 0.63] },
});

const board = {
  ...{ testSet: "en-fr", version: 1, signatures: { comet: "v1" }, condition: "proper", systems: "all", scope: "final" },
  ...{ metrics: ["comet"], metric: "comet", officialMetric: "comet", blind: false },
  entries: [entry("first", 1), entry("waiting", null)],
  late: [entry("tardy", null)],
  references: { comet: 1 },
};

const tableOf = (ranking) => rankingTable("board", "A task", ranking, chooseColumns(ranking, "all", labelOf), labelOf);

test("a terminal has the page's sections, and never an interval whose bounds read the same", () => {
  expect(terminalTable(tableOf(board)).split("\n")).toEqual([
    "rank  range  system      team   comet  95% interval",
    "   1    1–2  first       North   0.63        ±<0.01  primary",
    "",
    "             References          1.00             –",
    "",
    "Not ranked:",
    "   –         waiting     North   0.63        ±<0.01",
    "",
    "Sent after the close, and never ranked:",
    "   –         tardy       North   0.63        ±<0.01",
  ]);
  const scores = scoresTable({ ...board.entries[0], signatures: board.signatures }, ["comet"]);
  expect(terminalTable(scores)).toMatch(/^comet +0\.63 +±<0\.01 +v1$/m);
});

test("the official metric is always one of the six main ones", () => {
  const scored = ["bleu", "chrf", "chrfpp", "ter", "term_accuracy", "coterm_flexible", "coterm_rigid", "wo2"];
  expect(printedByDefault(scored, "wo2")).toEqual(scored.filter((id) => id !== "chrf" && id !== "ter"));
});

test("a blind board sets no entry apart as not ranked", () => {
  const blind = { ...board, blind: true, entries: [entry("first", null)], late: [], references: {} };
  expect(terminalTable(tableOf(blind)).split("\n")).toHaveLength(2);
});

test("CSV has each bound and each row's status in a column", () => {
  expect(toCsv(tableOf(board)).trim().split("\r\n")).toEqual([
    "rank,rank_best,rank_worst,label,comet,comet_low,comet_high,status,team,system,submission,condition,scope,comet_signature",
    "1,1,2,first,0.63,0.63,0.63,ranked,North,first,id-first,proper,final,v1",
    ",,,References,1,,,references,,,,proper,final,v1",
    ",,,waiting (unranked),0.63,0.63,0.63,unranked,North,waiting,id-waiting,proper,final,v1",
    ",,,tardy (late),0.63,0.63,0.63,late,North,tardy,id-tardy,proper,final,v1",
  ]);
});
