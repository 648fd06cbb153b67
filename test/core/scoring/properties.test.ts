import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeMeasurement, encodeMeasurement } from "../../../core/scoring/measurement.ts";
import { MATCHINGS } from "../../../core/terms/form-index.ts";
import { due, inDoubles, score } from "./fixtures.ts";

const WORDS = ["Ventil", "Ventile", "Pumpe", "Pumpenventil", "Klappe", "rote", "das", "und", "läuft", "heute", ","];
// Preferred forms are marked, since a tie between forms goes to the first one seen.
const TERMS = [
  due("valve", "Ventil|Klappe", { preferred: "Ventil" }),
  due("pump", "Pumpe"),
  due("red pump", "rote Pumpe"),
];
const german = fc.array(fc.constantFrom(...WORDS)).map((words) => words.join(" "));
const germanRow = fc.record({
  doc: fc.constantFrom("a", "b", "c"),
  source: fc.constantFrom("the red pump and its valve", "a pump or a red pump"),
  references: fc.tuple(german, german),
  terms: fc.array(fc.constantFrom(...TERMS), { maxLength: 4 }),
  output: german,
});

test("the order of the segments does not matter, except to tc_first and to joined documents", async () => {
  const shuffled = fc
    .array(germanRow, { minLength: 1 })
    .chain((rows) => fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })));
  const property = fc.property(shuffled, (orders) => {
    const [one, other] = orders.map((rows) => ({
      ...score(rows, { langs: "en-de" }).scores,
      tc_first: 0,
      chrfpp_doc: 0,
    }));
    expect(Object.keys(other).sort()).toEqual(Object.keys(one).sort());
    for (const id of Object.keys(one)) expect(other[id], id).toBeCloseTo(one[id], 9);
  });
  await fc.assert(property, { seed: 1 });
});

const AWKWARD = [
  " ",
  " ",
  "\ud800",
  "\u0301",
  "\u200b",
  "\u0085",
  "\n",
  "ﷺ",
  "İ",
  "ß",
  "水",
  "😀",
  "__proto__",
  ...WORDS,
];
const unicode = fc.string({ unit: fc.oneof(fc.string({ unit: "binary", maxLength: 2 }), fc.constantFrom(...AWKWARD)) });
const span = fc.option(fc.tuple(fc.nat(12), fc.nat(12)), { nil: undefined });
const anyOccurrence = fc.record({
  source: unicode,
  targets: fc.array(fc.oneof(unicode, fc.constantFrom(...AWKWARD)), { minLength: 1, maxLength: 3 }),
  sourceSpan: span,
  referenceSpan: span,
});
const anyRow = fc.record({
  source: unicode,
  reference: unicode,
  terms: fc.array(anyOccurrence, { maxLength: 3 }),
  output: fc.oneof(unicode, fc.constant("")),
});

function rangeOf(id) {
  if (id.startsWith("coterm_integrated")) return [-50, 50];
  return [0, id === "ter" || id === "ter_m" ? Number.MAX_VALUE : 100];
}

test("on any Unicode, empty outputs included, scores stay in range and survive storage", async () => {
  const options = fc.record({
    langs: fc.constantFrom("en-de", "de-tr", "ru-zh", "zh-ar", "en-xx"),
    matching: fc.constantFrom(...MATCHINGS),
  });
  const property = fc.property(fc.array(anyRow, { minLength: 1, maxLength: 4 }), options, (rows, chosen) => {
    const { scores, measurement } = score(rows, chosen);
    for (const [id, value] of Object.entries(scores)) {
      expect(value, id).toBeGreaterThanOrEqual(rangeOf(id)[0] - 1e-9);
      expect(value, id).toBeLessThanOrEqual(rangeOf(id)[1] + 1e-9);
    }
    expect(decodeMeasurement(Buffer.concat([...encodeMeasurement(measurement)]))).toEqual(inDoubles(measurement));
  });
  await fc.assert(property, { seed: 2, numRuns: 400 });
});

test("inflected matching never finds fewer terms than exact matching", async () => {
  const property = fc.property(germanRow, (row) => {
    const [exact, inflected] = MATCHINGS.map((matching) => score([row], { langs: "en-de", matching }).scores);
    expect(inflected.term_accuracy ?? 0).toBeGreaterThanOrEqual(exact.term_accuracy ?? 0);
  });
  await fc.assert(property, { seed: 3 });
});
