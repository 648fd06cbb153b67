import { expect, test } from "vitest";
import { jsonl, whole } from "../formats/examples.ts";
import { measureAll } from "../scoring/fixtures.ts";

const proper = { pump: ["pompe"], valve: ["vanne"], seal: ["joint"], "oil seal": ["joint étanche"], hose: ["tuyau"] };
const PARAGRAPHS = [
  ["Open the valve.", "Ouvrez la vanne."],
  ["Start the pump.", "Lancez la pompe."],
  ["Clean the valve.", "Nettoyez la vanne."],
  ["Fit the hose.", "Posez le tuyau."],
  ["Close the valve.", "Fermez la vanne."],
];
const REFERENCE = PARAGRAPHS.map(([, fr]) => fr);

function documentOf(paragraphs, terms = proper) {
  const [en, fr] = [0, 1].map((side) => paragraphs.map((pair) => pair[side]).join("\n\n"));
  return whole(jsonl([{ en, fr, proper: terms }])).testSet;
}

function matchedIn(testSet, output) {
  const [outcomes] = measureAll(testSet, [[output]], { metrics: ["term_accuracy"] }).measurements[0].outcomes;
  return outcomes.map(({ kind }) => kind === "matched");
}

test.each([
  ["the same paragraphs", (paragraphs) => paragraphs.join("\n\n")],
  ["a heading of its own", (paragraphs) => ["Notice", ...paragraphs].join("\n")],
  ["two paragraphs joined", ([a, b, c, d, e]) => [a, b, c, `${d} ${e}`].join("\n")],
])("in an output with %s, the miss is that of the paragraph that lacks the term", (_, join) => {
  const output = join(REFERENCE.with(0, "Ouvrez le robinet."));
  expect(matchedIn(documentOf(PARAGRAPHS), output)).toEqual([false, true, true, true, true]);
});

test.each([
  ["on one line", REFERENCE.join(" ")],
  ["a word to a line", REFERENCE.join(" ").replaceAll(" ", "\n")],
  ["in another order", REFERENCE.toReversed().join("\n")],
])("a right translation %s loses nothing", (_, output) => {
  expect(matchedIn(documentOf(PARAGRAPHS), output)).toEqual(Array(5).fill(true));
});

test("the occurrence that is due is the one whose own paragraph has the term in the reference", () => {
  const [{ source, terms }] = documentOf(PARAGRAPHS.with(0, ["Open the valve.", "Ouvrez-la."])).segments;
  const valves = terms.filter((term) => term.source === "valve");
  expect(valves.map(({ sourceSpan }) => source.slice(sourceSpan[0] - 10, sourceSpan[0] - 5))).toEqual([
    "Clean",
    "Close",
  ]);
});

test("a long term keeps its words, though they would make up for two terms that are missed elsewhere", () => {
  const testSet = documentOf(
    [
      ["A seal.", "Un joint."],
      ["It is tight.", "Il est étanche."],
      ["An oil seal.", "Un joint étanche."],
    ],
    { ...proper, tight: ["étanche"] },
  );
  expect(matchedIn(testSet, "Une bague.\nIl est serré.\nUn joint étanche.")).toEqual([false, false, true]);
});
