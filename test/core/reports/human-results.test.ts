import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { campaignResults } from "../../../core/human-evaluation/results.ts";
import { resultTables, withFootnotes } from "../../../core/reports/human-results.ts";
import { cellText, layOut } from "../../../core/reports/table.ts";
import { toCsv, toJson } from "../../../core/reports/table-files.ts";
import { ratingsOf, scores, votes } from "../human-evaluation/ratings.ts";

const BLEU = { id: "bleu", name: "BLEU", kind: "generic", higherIsBetter: true, canRank: true, signature: "tok:13a" };
const CAMPAIGN = { title: "T", testSet: "s", version: 1, condition: "c", judgements: 4, due: 9, metrics: [BLEU] };

function tablesOf(design) {
  const metrics = [{ ...BLEU, scores: [30, 20, 10] }];
  const outcomes = Array(3).fill(Array(design.segments).fill([{ kind: "omitted" }]));
  const [first] = runThrough(campaignResults(ratingsOf(design), { metrics, outcomes }));
  return resultTables("A task", CAMPAIGN, first);
}

const SCORED = {
  protocol: "scores",
  segments: 2,
  items: [
    { segment: 0, outputs: ["AB"], given: scores(5, 4, 3) },
    { segment: 1, outputs: ["A"], given: scores(1) },
  ],
};

const headerOf = (table) => toCsv(table).split(/\r?\n/)[0];

test("an undefined figure has a footnote for readers, and is null beside its reason in a download", () => {
  const { systems } = tablesOf(SCORED);
  const { table, footnotes } = withFootnotes(systems);
  expect(layOut(table, "page").sections[0].items.map(({ cells }) => cells.map((cell) => cellText(cell)))).toEqual([
    ["B", "team", "4.00", "undefined¹", "undefined¹", "1"],
    ["A", "team", "2.50", "1.00", "4.00", "2"],
    ["C", "team", "undefined²", "undefined²", "undefined²", "0"],
  ]);
  expect(footnotes).toEqual(["¹ A single segment gives no interval.", "² It has not been rated."]);
  expect(JSON.parse(toJson(systems)).rows[2]).toMatchObject({ score: null, why_undefined: "It has not been rated." });
});

test("the downloads keep the names of their files and columns", () => {
  expect(Object.values(tablesOf(SCORED)).map((table) => [table.id, headerOf(table)])).toEqual([
    ["overall-systems", "submission,system,team,score,low,high,segments,why_undefined"],
    ["overall-pairs", "first,second,p,significant,why_undefined"],
    ["overall-metrics", "metric,name,kendall,pearson,spearman,agreed,separated,systems,why_undefined,bleu_signature"],
    ["overall-terms", "metric,name,rater,kendall,pearson,spearman,terms,points,why_undefined"],
    ["overall-raters", "first,second,cohen,mcc,kendall,pearson,spearman,shared,why_undefined"],
  ]);
  const items = [{ kind: "comparison", segment: 0, outputs: ["A", "BC"], given: votes("a") }];
  expect(headerOf(tablesOf({ protocol: "comparison", segments: 1, items }).pairs)).toBe(
    "first,second,wins,ties,losses,identical,sign_test,p,significant,why_undefined",
  );
});
