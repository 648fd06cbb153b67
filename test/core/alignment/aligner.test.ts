import * as fc from "fast-check";
import { expect, test } from "vitest";
import { gridOf, numberPairs } from "../../../core/alignment/co-occurrences.ts";
import { growDiagFinalAnd } from "../../../core/alignment/links.ts";
import { digamma, expectedDistance, fitTension } from "../../../core/alignment/one-way-model.ts";
import { trainWordAligner } from "../../../core/alignment/word-aligner.ts";
import { runThrough } from "../../../core/base/steps.ts";

const sum = (values) => values.reduce((a, b) => a + b, 0);
const sideOf = (sentences) => ({
  sentences: sentences.map((words) => Int32Array.from(words)),
  vocabularySize: Math.max(...sentences.flat()) + 1,
});

test.each([
  [1, -0.5772156649],
  [0.5, -1.963510026],
  [10, 2.2517525891],
])("digamma(%d) is %d", (x, value) => expect(digamma(x)).toBeCloseTo(value, 7));

test("the prior's closed form agrees with its sum", async () => {
  const length = fc.integer({ min: 1, max: 60 });
  const property = fc.property(length, length, length, fc.integer({ min: 1, max: 140 }), (a, b, n, tenths) => {
    const [j, m, tension] = [Math.min(a, b), Math.max(a, b), tenths / 10];
    const distances = Array.from({ length: n }, (_, i) => Math.abs((i + 1) / n - j / m));
    const weight = (distance) => Math.exp(-tension * distance);
    const mean = sum(distances.map((distance) => distance * weight(distance))) / sum(distances.map(weight));
    expect(expectedDistance(j, m, n, tension)).toBeCloseTo(mean, 7);
  });
  await fc.assert(property, { seed: 1 });
});

test("the tension rises when links keep to the diagonal, and falls when they stray", () => {
  const sizes = [{ n: 10, m: 12, pairs: 3 }];
  expect(fitTension(4, 0.05, sizes)).toBeGreaterThan(4);
  expect(fitTension(4, 0.3, sizes)).toBeLessThan(4);
});

test("each pair of words that met has one number, in training and after it", () => {
  const [source, target] = [
    sideOf([[0, 1, 0], [1]]),
    sideOf([
      [1, 0],
      [2, 1],
    ]),
  ];
  const { table, grids } = runThrough(numberPairs(source, target));
  expect(grids.map((grid) => [...grid])).toEqual([
    [1, 0, 3, 2, 1, 0],
    [4, 3],
  ]);
  expect([...gridOf(table, Int32Array.of(0, 1, -1), Int32Array.of(2, 1))]).toEqual([-1, 1, 4, 3, -1, -1]);
});

test.each([
  ["grows into a neighbour", [0, 0], [0], "0-0 0-1"],
  ["grows along the diagonal, link after link", [0, 1, 1], [0, -1], "0-0 1-1 1-2"],
  ["ends with far links between two unaligned words", [0, -1, -1, 3], [0, -1, -1, -1], "0-0 3-3"],
  ["leaves out a far link to an aligned word", [0, -1, -1, 0], [0], "0-0"],
])("symmetrising %s", (_, sourceOf, targetOf, expected) => {
  const links = growDiagFinalAnd(Int32Array.from(sourceOf), Int32Array.from(targetOf));
  expect(links.map((link) => link.join("-")).join(" ")).toBe(expected);
});

test("a repeated word is aligned to the copy nearest the diagonal", () => {
  const side = sideOf([[0, 1, 0], [0], [1]]);
  const align = runThrough(trainWordAligner(side, side));
  expect(align(side.sentences[0], side.sentences[0]).join(" ")).toBe("0,0 1,1 2,2");
});
