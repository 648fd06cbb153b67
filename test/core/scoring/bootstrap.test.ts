import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { due, score } from "./fixtures.ts";

const row = (term, isRight) => ({
  terms: [due(term, "vanne")],
  reference: "Fermez la vanne avant chaque départ.",
  output: `Fermez la ${isRight ? "vanne" : "porte"} avant chaque départ.`,
});
const halfRight = (parity) => Array.from({ length: 100 }, (_, index) => row(`term ${index}`, index % 2 === parity));

function resample(rows, segments) {
  const { scorer, measurement } = score(rows);
  return {
    scores: scorer.scores(measurement, segments),
    resamples: runThrough(scorer.resamples(measurement, segments)),
  };
}

test("every score has 1,000 resamples, the same on every run", () => {
  const { scores, resamples } = resample(halfRight(0));
  expect(Object.keys(resamples)).toEqual(Object.keys(scores));
  for (const values of Object.values(resamples)) expect(values.filter(Number.isFinite)).toHaveLength(1000);
  expect(resample(halfRight(0)).resamples).toEqual(resamples);
});

test("resamples of a share spread as the binomial distribution says", () => {
  const values = resample(halfRight(0)).resamples.term_accuracy;
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  expect(Math.abs(mean - 50)).toBeLessThan(0.5);
  expect(Math.abs(deviation - 5)).toBeLessThan(0.4);
});

test("all outputs of a test set share the draws", () => {
  const [even, odd] = [0, 1].map((parity) => resample(halfRight(parity)).resamples);
  for (const id of ["term_accuracy", "coterm_flexible", "coterm_rigid_doc"]) {
    for (const [index, value] of even[id].entries()) expect(value + odd[id][index]).toBeCloseTo(100, 4);
  }
});

test("other references give other draws", () => {
  const reworded = halfRight(0).with(0, { ...row("term 0", true), reference: "Ouvrez la vanne." });
  expect(resample(reworded).resamples.term_accuracy).not.toEqual(resample(halfRight(0)).resamples.term_accuracy);
});

test("CoTERM resamples whole terms, so a repeated segment never looks consistent", () => {
  const { resamples } = resample([row("valve", true), row("valve", false)]);
  expect(new Set(resamples.coterm_flexible)).toEqual(new Set([25]));
  expect(new Set(resamples.term_accuracy)).toEqual(new Set([0, 50, 100]));
});

test("a subset's resamples draw on that subset alone", () => {
  expect(new Set(resample(halfRight(0), [0, 2, 4]).resamples.term_accuracy)).toEqual(new Set([100]));
});

test("a resample that draws no term keeps the score", () => {
  const { resamples } = resample([row("valve", true), { reference: "oui", output: "oui" }]);
  expect(new Set(resamples.term_accuracy)).toEqual(new Set([100]));
});
