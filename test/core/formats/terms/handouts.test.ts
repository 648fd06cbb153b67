import { expect, test } from "vitest";
import { readTestSet } from "../../../../library/index.ts";
import { jsonl } from "../examples.ts";
import { codes, file, GLOSSARIES, LISTS, plainFiles, problemsOf, ROWS, tbx } from "./examples.ts";

const glossary = file(GLOSSARIES.CSV(ROWS));
const conditionsOf = (conditions, files = plainFiles()) => readTestSet({ ...files, conditions }).testSet.conditions;

test("a condition hands out a glossary's entries, a list, or nothing", () => {
  const valve = { source: "valve", targets: ["vanne", "clapet"] };
  const [whole, listed, none, ...others] = conditionsOf([
    { name: "glossary", terms: glossary },
    { name: "listed", terms: file(LISTS.automotive) },
    { name: " noterm " },
  ]);
  expect(whole.handout).toEqual([
    [valve],
    [{ source: "pump", targets: ["pompe"] }],
    [valve, { source: "oil seal", targets: ["joint à lèvre"] }],
  ]);
  expect(listed.handout.slice(0, 2)).toEqual([[{ source: "valve", targets: ["vanne"] }], []]);
  expect([none, others]).toEqual([{ name: "noterm", handout: [[], [], []] }, []]);
});

test("a hand-out is the same whatever the references say", () => {
  const declared = [{ name: "glossary", terms: glossary }];
  const others = { ...plainFiles(["Un.", "Deux.", "Trois."]), terms: glossary };
  expect(conditionsOf(declared, others)).toEqual(conditionsOf(declared, { ...plainFiles(), terms: glossary }));
});

test("a hand-out annotates nothing", () => {
  const { testSet } = readTestSet({ ...plainFiles(), conditions: [{ name: "glossary", terms: glossary }] });
  expect(testSet.segments.flatMap(({ terms }) => terms)).toEqual([]);
});

test("the preferred form is handed out first", () => {
  const terms = file(tbx(3, ROWS, { clapet: '<termNote type="usageStatus">preferred</termNote>' }));
  expect(conditionsOf([{ name: "a", terms }])[0].handout[0][0].targets).toEqual(["clapet", "vanne"]);
});

test("declared conditions follow those of the test set's file", () => {
  const testset = file(jsonl([{ en: "a valve", fr: "une vanne", proper: { valve: "vanne" } }]));
  const conditions = conditionsOf([{ name: "default" }], { langs: plainFiles().langs, testset });
  expect(conditions.map(({ name }) => name)).toEqual(["proper", "default"]);
});

test("a glossary that hands out nothing gets a warning", () => {
  const { warnings } = readTestSet({ ...plainFiles(), conditions: [{ name: "a", terms: file("hose,tuyau") }] });
  expect(codes(warnings)).toEqual(["empty_handout"]);
});

test.each([
  ["a blank name", [" "], "invalid_condition"],
  ["a repeated name", ["a", "a "], "invalid_condition"],
  ["21 names", [..."abcdefghijklmnopqrstu"], "too_many_conditions"],
])("%s is refused", (_, names, code) => {
  expect(codes(problemsOf(() => conditionsOf(names.map((name) => ({ name })))))).toEqual([code]);
});
