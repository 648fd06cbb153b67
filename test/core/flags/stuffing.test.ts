import { expect, test } from "vitest";
import { due, measureAll, stuffed, termsAlone, testSetOf } from "../scoring/fixtures.ts";

const TERMS = ["vanne", "pompe", "digue", "écluse", "turbine"];
const sentence = (word) => `Le gardien vérifie la ${word} avant chaque grande marée.`;
const words = Array(8).fill(TERMS).flat();
const testSet = testSetOf(words.map((word) => ({ terms: [due(word, word)], reference: sentence(word) })));
const honest = words.map((word, index) => sentence(index % 4 === 0 ? "porte" : word));

function warningsOf(lines) {
  const { scorer, measurements } = measureAll(testSet, [lines]);
  return scorer.warnings(measurements[0]);
}
const codesOf = (lines) => warningsOf(lines).map(({ code }) => code);

test("an honest output is not flagged", () => {
  expect(codesOf(honest)).toEqual([]);
});

test.each(["start", "end"])("missed terms pasted at the %s of their lines are flagged", (end) => {
  expect(codesOf(stuffed(testSet, honest, measureAll(testSet, [honest]).measurements[0], end))).toEqual([
    "term_stuffing",
  ]);
});

test("terms pasted on several times, with punctuation between, are flagged", () => {
  expect(codesOf(honest.map((line, index) => `${line} (${words[index]}, ${words[index]})`))).toEqual(["term_stuffing"]);
});

test("an output of terms alone is flagged, in words that give nothing away", () => {
  const [warning] = warningsOf(termsAlone(testSet));
  expect(warning.code).toBe("term_stuffing");
  expect(warning.message).not.toMatch(new RegExp(["\\d", ...TERMS].join("|")));
});

test("rewording a few sentences is not flagged, nor is a terse style", () => {
  const reworded = (word) => `Avant chaque grande marée, le gardien vérifie sa ${word}.`;
  expect(codesOf(words.map((word, index) => (index < 3 ? reworded(word) : sentence(word))))).toEqual([]);
  expect(codesOf(words.map((word) => `${word} à vérifier`))).toEqual([]);
});

test("an output that drops the clause before or after each term is not flagged", () => {
  expect(codesOf(words.map((word) => `Le gardien vérifie la ${word}.`))).toEqual([]);
  expect(codesOf(words.map((word) => `${word} avant chaque grande marée.`))).toEqual([]);
});

test("a term at the edge is in its place if any reference has it there", () => {
  const references = (word) => [sentence(word), `Le gardien vérifie sa ${word}.`];
  const twoWays = testSetOf(words.map((word) => ({ terms: [due(word, word)], references: references(word) })));
  const { scorer, measurements } = measureAll(twoWays, [words.map((word) => references(word)[1])]);
  expect(scorer.warnings(measurements[0])).toEqual([]);
});
