import { expect, test } from "vitest";
import { termSharer } from "../../../core/formats/shared-terms.ts";
import { readTestSet } from "../../../library/index.ts";

const part = (more) => ({ source: "part", targets: ["Teil"], ...more });

test("occurrences that differ in their ruled-out words are not made one", () => {
  const terms = [part(), part({ ruledOut: ["Bauteil"] }), part({ ruledOut: ["Teile"], sourceSpan: [0, 4] }), part()];
  const segment = structuredClone({ terms });
  termSharer()(segment);
  expect(segment.terms).toStrictEqual(terms);
});

test("a file that rules out a listed form is refused", () => {
  const line = JSON.stringify({ source: "A part.", references: ["Ein Teil."], terms: [part({ ruledOut: ["teil"] })] });
  const testset = { name: "set.jsonl", bytes: new TextEncoder().encode(line) };
  expect(() => readTestSet({ langs: { source: "en", target: "de" }, testset })).toThrow(
    /"teil" in both "targets" and "ruledOut"/,
  );
});
