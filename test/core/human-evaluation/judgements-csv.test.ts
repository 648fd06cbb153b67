import { expect, test } from "vitest";
import { LIMITS } from "../../../core/formats/files/limits.ts";
import { Reading } from "../../../core/formats/files/reading.ts";
import { readJudgements, writeJudgements } from "../../../core/human-evaluation/judgements-csv.ts";
import { ratingsOf, scores, votes } from "./ratings.ts";

const items = [
  { segment: 0, outputs: ["AB"], given: scores(5, 4, 3, 2, 1) },
  { kind: "comparison", segment: 0, outputs: ["A", "C"], given: votes("a", "equal") },
  { kind: "terms", segment: 0, outputs: ["C"], given: [{ correct: [true, false] }] },
];
const raters = ["R1", "=SUM(A1)", "'=SUM(A1)", "007", 'Zoë; "Z", 評価者'];
const rated = ratingsOf({ protocol: "terms", segments: 1, items, raters, terms: () => ["buoy", "tug"] });
const fresh = { ...rated, judgements: [] };

function read(text, ratings = fresh, replace = false) {
  const file = { name: "rated.csv", bytes: new TextEncoder().encode(text) };
  return readJudgements(new Reading(file, {}, LIMITS), ratings, replace);
}

test.each([false, true])("an export comes back the same, and holds no formula (full: %s)", (full) => {
  const csv = writeJudgements(rated, full);
  expect(read(csv).added).toEqual(rated.judgements);
  expect(read(csv, rated)).toEqual({ added: [], replaced: [], unchanged: 8, blank: full ? 7 : 0 });
  expect(csv).not.toMatch(/(^|,)"?(=|007)/m);
});

test("a sheet may have a title, semicolons, other columns, decimals and no apostrophes", () => {
  const sheet =
    "Round 2, by rater\r\n;;\r\nItem;Note;Rater ;Overall;Rigid;Flexible\r\n0,0;a, b;007;4,00; 3;5\r\n;;;;;\r\n";
  expect(read(sheet).added).toEqual([
    { rater: 3, item: 0, value: { kind: "scores", overall: 4, rigid: 3, flexible: 5 } },
  ]);
});

const HEADER = "rater,item,overall,rigid,flexible,better,correct,segment,systems_a\n";

test.each([
  ["R9,0,1,1,1", /no rater "R9"/],
  ["R1,3,1,1,1", /no item "3"/],
  ["R1,0,6,1,1", /overall score is "6"/],
  ["R1,0,1,2.5,1", /rigid score is "2.5"/],
  ["R1,0,1,,1", /both term scores/],
  ["R1,1,1,1,1", /Leave overall empty/],
  ["R1,1,,,,left", /Write a, b or equal/],
  ["R1,2,,,,,yes", /2, not 1/],
  ["R1,2,,,,,yes maybe", /Write yes or no/],
  ["R1,1,,,,a,,2", /segment 1, not "2"/],
  ["R1,1,,,,a,,1,B (team)", /this campaign/],
  ["R1,1,,,,a,,1,A,team", /10 cells/],
  ["007,1,,,,b", /differently on line 2/],
])("the row %s is refused with its line and cause", (row, cause) => {
  expect(() => read(`${HEADER}007,1,,,,a\n${row}\n`)).toThrow(new RegExp(`^rated.csv, line 3: .*${cause.source}`));
});

test("a stored judgement is replaced only on request", () => {
  const sheet = `${HEADER}R1,1,,,,B\n`;
  expect(() => read(sheet, rated)).toThrow(/line 2: "R1" judged item 1 as "a", and this row says "b"/);
  expect(read(sheet, rated, true).replaced).toEqual([
    { rater: 0, item: 1, value: { kind: "comparison", better: "b" } },
  ]);
});

test("a rater cannot be given an item that was not dealt to them", () => {
  const dealt = { ...fresh, items: fresh.items.map((item) => ({ ...item, raters: [1] })) };
  expect(() => read(`${HEADER}R1,1,,,,a\n`, dealt)).toThrow(/was not given to "R1"/);
});
