import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runThrough } from "../../../core/base/steps.ts";
import { findAlike, fingerprintOf } from "../../../core/flags/fingerprint.ts";

const linesOf = (system) => readFileSync(`sample/outputs/${system}.txt`, "utf8").trimEnd().split("\n");
const lines = linesOf("balanced");

function likeness(other) {
  const outputs = [lines, other].map((each) => ({ fingerprint: runThrough(fingerprintOf(each)) }));
  return runThrough(findAlike(outputs)).map(({ identical }) => (identical ? "same" : "near"))[0] ?? "other";
}

test.each([
  ["other white space", "same", lines.map((line) => ` ${line.replaceAll(" ", "\u00a0 ")}\t`)],
  ["decomposed accents and soft hyphens", "same", lines.map((line) => `${line.normalize("NFD")}\u00ad`)],
  ["other case and punctuation", "near", lines.map((line) => `${line.toUpperCase()}!`)],
  ["two other lines", "near", lines.with(3, "Une autre phrase.").with(60, "Encore une autre.")],
  ["another system's second half", "other", [...lines.slice(0, 50), ...linesOf("terse").slice(50)]],
  ["its lines in another order", "other", lines.toReversed()],
])("an output with %s counts as %s", (_, expected, other) => {
  expect(likeness(other)).toBe(expected);
});

test("short outputs are not alike for the bins that both leave empty", () => {
  const outputs = ["oui", "non"].map((line) => ({ fingerprint: runThrough(fingerprintOf([line])) }));
  expect(runThrough(findAlike(outputs))).toEqual([]);
});

test("stored fingerprints stay comparable", () => {
  expect(runThrough(fingerprintOf(lines)).slice(0, 40)).toMatchInlineSnapshot(
    `"4b26e6fa9caae6e358a8c31a9fbf11d37e806df5"`,
  );
});
