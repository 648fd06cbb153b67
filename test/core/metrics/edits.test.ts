import * as fc from "fast-check";
import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { align, Beam, bitDistance, Reference } from "../../../core/metrics/tuned/edit-distance.ts";
import { applyShift, greatestGain, lowestDistance, searchEdits } from "../../../core/metrics/tuned/shift-search.ts";
import { due, score } from "../scoring/fixtures.ts";
import { plainAlignment, plainEdits } from "./plain-ter.ts";

const text = (vocabulary, maxLength) =>
  fc.array(
    fc.noBias(fc.nat(vocabulary)).map((id) => `w${id}`),
    { maxLength, size: "max" },
  );

/** Outputs are pieces of the reference and of other text, so that they have runs to shift. */
const pairs = (longest) =>
  fc.noBias(fc.constantFrom(2, 12, 200)).chain((vocabulary) =>
    fc.noBias(text(vocabulary, longest)).chain((reference) => {
      const place = fc.nat(reference.length);
      const piece = fc.tuple(place, place).map(([start, length]) => reference.slice(start, start + length));
      const pieces = fc.array(fc.oneof(piece, piece, text(vocabulary, longest / 2)), { maxLength: 4 });
      return fc.tuple(
        pieces.map((parts) => parts.flat()),
        fc.constant(reference),
      );
    }),
  );

/** The reference after a lead of other words, or without its start: the matches then cross an edge of the beam. */
const displaced = fc.noBias(
  fc
    .record({ length: fc.integer({ min: 40, max: 150 }), lead: fc.integer({ min: -60, max: 60 }), tail: fc.nat(60) })
    .map(({ length, lead, tail }) => {
      const reference = Array.from({ length }, (_, index) => `w${index}`);
      const other = (count) => Array(Math.max(count, 0)).fill("x");
      return [[...other(lead), ...reference.slice(Math.max(-lead, 0)), ...other(tail)], reference];
    }),
);

test("the bit-parallel distance and the weighted one equal a whole table's", async () => {
  const property = fc.property(fc.oneof(pairs(200), displaced), ([output, words]) => {
    const reference = new Reference(words.join(" "));
    const ids = reference.number(output.join(" "));
    const beam = new Beam(output.length, words.length);
    const costs = words.map((word) => (word.endsWith("1") ? 2 : 1));
    expect(bitDistance(ids, reference, beam)).toBe(plainAlignment(output, words).distance);
    expect(align(ids, reference.words, beam, costs).distance).toBe(plainAlignment(output, words, costs).distance);
  });
  await fc.assert(property, { seed: 1, numRuns: 500, endOnFailure: true });
});

test("a beam that is narrowed to the known distance gives the same alignment", async () => {
  const property = fc.property(fc.oneof(pairs(16), pairs(200), displaced), ([output, words]) => {
    const reference = new Reference(words.join(" "));
    const alignWithin = (distance) =>
      structuredClone(
        align(reference.number(output.join(" ")), reference.words, new Beam(output.length, words.length, distance)),
      );
    const wide = alignWithin();
    expect(alignWithin(wide.distance)).toEqual(wide);
  });
  await fc.assert(property, { seed: 3, numRuns: 500, endOnFailure: true });
});

test("no shift takes the distance below the lowest, or gains more than its greatest gain", async () => {
  const cases = fc.tuple(fc.oneof(pairs(16), pairs(200), displaced), fc.nat(), fc.nat(9), fc.nat());
  const property = fc.property(fc.noBias(cases), ([[output, words], from, more, to]) => {
    fc.pre(output.length > 0);
    const reference = new Reference(words.join(" "));
    const ids = reference.number(output.join(" "));
    const beam = new Beam(output.length, words.length);
    const start = from % ids.length;
    const shift = { start, length: Math.min(1 + more, ids.length - start), target: to % (ids.length + 1) };
    const [before, after] = [ids, applyShift(ids, shift)].map((each) => bitDistance(each, reference, beam));
    expect(after).toBeGreaterThanOrEqual(lowestDistance(ids, reference));
    if (beam.holds(before)) expect(before - after).toBeLessThanOrEqual(greatestGain(ids, shift));
  });
  await fc.assert(property, { seed: 4, numRuns: 1000, endOnFailure: true });
});

test.each([
  [16, 300],
  [70, 20],
])("TER and TERm equal the plain search's, with references of up to %i words", async (longest, numRuns) => {
  const property = fc.property(pairs(longest), ([output, reference]) => {
    const terms = reference.filter((word) => word === "w1").map(() => due("one", "w1"));
    const rows = [
      { output: output.join(" "), reference: reference.join(" "), terms: [...terms, due("lacking", "none")] },
    ];
    const { statistics } = score(rows, { metrics: ["ter", "ter_m"] }).measurement;
    const costs = reference.map((word) => (word === "w1" ? 2 : 1));
    expect([...statistics.get("ter")]).toEqual([plainEdits(output, reference), reference.length]);
    expect([...statistics.get("ter_m")]).toEqual([plainEdits(output, reference, costs), reference.length]);
  });
  await fc.assert(property, { seed: 2, numRuns, endOnFailure: true });
});

test("searches that take turns do not disturb each other", () => {
  const reference = Array.from({ length: 500 }, (_, index) => `w${index}`);
  const outputs = [3, 7].map((cut) => [
    ...reference.slice(cut, 20),
    ...reference.slice(0, cut),
    ...Array(5000).fill("x"),
  ]);
  const search = (output) => searchEdits(output.join(" "), new Reference(reference.join(" ")));
  const searches = outputs.map(search);
  const results = [];
  while (!results[0] || !results[1])
    for (const [index, steps] of searches.entries()) results[index] ??= steps.next().value;
  expect(results).toEqual(outputs.map((output) => runThrough(search(output))));
  expect(results.map(({ shifts }) => shifts)).toEqual([1, 2]);
});
