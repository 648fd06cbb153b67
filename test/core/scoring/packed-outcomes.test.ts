import { expect, test } from "vitest";
import {
  decodeMeasurement,
  decodeMisses,
  decodeOutcomes,
  encodeMeasurement,
  endOf,
} from "../../../core/scoring/measurement.ts";
import { outcomeNameOf } from "../../../core/scoring/outcome-names.ts";
import { missAt, outcomeNameAt, unpackOutcomes } from "../../../core/scoring/packed-outcomes.ts";

const matched = (tier, preferred) => ({
  kind: "matched",
  tier,
  form: "clé",
  preferred,
  rendering: "clé",
  span: [0, 3],
});
const missed = (kind, rendering) => ({ kind, text: "clef", rendering, span: [70_000, 70_004] });
const outcomes = [
  [{ kind: "omitted" }, { kind: "unknown" }, { kind: "avoided" }],
  [],
  [missed("wrong", "clef"), missed("forbidden", "clef"), missed("wrong", "cle")],
  ["exact", "inflected", "compound"].flatMap((tier) => [matched(tier, false), matched(tier, true)]),
];
const measurement = { outcomes, statistics: new Map([["ter", Float64Array.of(1, 2.5)]]) };

const header = Buffer.from(JSON.stringify({ tables: [{ id: "ter", byteLength: 16 }], outcomes }));
const numbers = (array) => Buffer.from(array.buffer);
const STORED = {
  "this release": Buffer.concat([...encodeMeasurement(measurement)]),
  "release 0.1": Buffer.concat([numbers(Uint32Array.of(header.length)), header, numbers(Float64Array.of(1, 2.5))]),
};

test.each(Object.keys(STORED))(
  "a measurement of %s gives every kind of outcome, whole or from its start",
  (release) => {
    const bytes = STORED[release];
    const upTo = (part) => bytes.subarray(0, endOf(bytes.subarray(0, 20), part));
    expect(decodeMeasurement(bytes)).toEqual(measurement);
    expect(unpackOutcomes(decodeOutcomes(upTo("header")))).toEqual(outcomes);
    const misses = decodeMisses(upTo("misses"));
    for (const [number, { span, ...outcome }] of outcomes.flat().entries()) {
      expect(outcomeNameAt(misses, number)).toBe(outcomeNameOf(outcome));
      expect(missAt(misses, number)).toEqual(outcome.kind === "matched" ? undefined : outcome);
    }
  },
);

test("the codes of outcomes are stored, and so stay as they are", () => {
  expect([...decodeMisses(STORED["this release"]).codes]).toEqual([0, 1, 2, 3, 4, 19, 5, 6, 7, 8, 9, 10]);
});
