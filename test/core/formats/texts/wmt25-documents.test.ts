import { describe, expect, test } from "vitest";
import { LIMITS } from "../../../../core/formats/files/limits.ts";
import { writeTestSet } from "../../../../core/formats/texts/termboard-jsonl.ts";
import { joinYears } from "../../../../core/formats/years.ts";
import { codes, file, jsonl, problemsOf, whole } from "../examples.ts";

const proper = { valve: ["vanne", "clapet"], "safety valve": "soupape", gasket: ["garniture"] };
const { testSet, findings } = whole(
  jsonl([
    { en: "A valve.\n\nA safety valve.", fr: "Un clapet.\n\nUne soupape.", proper, noterm: {} },
    { en: "A valve, and a valve.", fr: "Une vanne, et une autre.", proper, noterm: {} },
  ]),
);

test("each line of track 2 is a document", () => {
  expect(testSet.segments.map(({ doc }) => doc)).toEqual(["1", "2"]);
});

test("a glossary gives an occurrence wherever both source and reference have the term", () => {
  expect(testSet.segments.map(({ terms }) => terms.map(({ source }) => source))).toEqual([
    ["valve", "safety valve"],
    ["valve"],
  ]);
  expect(findings).toMatchObject({ dropped: [{ segment: 1 }], neverFound: ["gasket"] });
});

test("the hand-out is the whole glossary, which tells nothing of the reference", () => {
  expect(testSet.conditions[0].handout.map(({ length }) => length)).toEqual([3, 3]);
});

const years = [
  file('\uFEFF{"fr":"Deux"}', "run.2030/a.2017.enfr.jsonl"),
  file('{"fr":"Un"}\r\n\r\n', "a.2015.enfr.jsonl"),
];

test("years are joined in order, however their files begin and end", () => {
  expect(joinYears(years)).toEqual({
    ...file('{"fr":"Un"}\n{"fr":"Deux"}\n', "a.2015+2017.enfr.jsonl"),
    parts: [
      { name: "a.2015.enfr.jsonl", firstLine: 1 },
      { name: "run.2030/a.2017.enfr.jsonl", firstLine: 2 },
    ],
  });
});

test("joined years stay within the limit on a file", () => {
  expect(codes(problemsOf(() => joinYears(years, { limits: { ...LIMITS, fileBytes: 20 } })))).toEqual([
    "file_too_large",
  ]);
});

test("a file without a year is not joined", () => {
  expect(codes(problemsOf(() => joinYears([...years, file("{}", "a.jsonl")])))).toEqual(["unknown_name"]);
});

describe("a long glossary that stands on line after line", () => {
  const year = (name) => {
    const proper = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${name}${n}`, [`${name}${n}e`]]));
    return jsonl(Array(20).fill({ en: `The ${name}7.`, fr: `Le ${name}7e.`, proper, noterm: {} }));
  };
  // Each year has 60 forms in its glossary, and 20 occurrences.
  const options = { limits: { ...LIMITS, termForms: 160 } };
  const { testSet } = whole(year("a") + year("b"), options);

  test("is held and counted once", () => {
    expect(new Set(testSet.conditions[0].handout).size).toBe(2);
    expect(testSet.conditions[0].handout.map((terms) => terms[0].source).join("")).toBe(
      "a0".repeat(20) + "b0".repeat(20),
    );
    expect(codes(problemsOf(() => whole(year("a") + year("b"), { limits: { ...LIMITS, termForms: 159 } })))).toEqual([
      "too_many_terms",
    ]);
  });

  test("is exported once, and loads back within the same limits", () => {
    const exported = writeTestSet(testSet);
    expect(exported.match(/"a59e"/g)).toHaveLength(1);
    expect(whole(exported, options).testSet).toEqual(testSet);
  });

  test("stands once in the joined years", () => {
    const joined = new TextDecoder().decode(
      joinYears([file(year("a"), "x.2015.jsonl"), file(year("b"), "x.2017.jsonl")]).bytes,
    );
    expect(joined.match(/"a59e"/g)).toHaveLength(1);
    expect(whole(joined, options).testSet).toEqual(testSet);
  });
});
