import { expect, test } from "vitest";
import { termSharer } from "../../../core/formats/shared-terms.ts";

test("equal occurrences are shared, and the test set's JSON stays the same", () => {
  const buoy = { source: "buoy", targets: ["bouée", "balise"] };
  const terms = [
    buoy,
    buoy,
    { ...buoy, sourceSpan: [0, 4] },
    { ...buoy, referenceSpan: [2, 7] },
    { ...buoy, preferred: "balise" },
    { ...buoy, targets: ["bouée"] },
    { ...buoy, sourceSpan: [0, 5], referenceSpan: [0, 4] },
    { ...buoy, sourceSpan: [1, 4], referenceSpan: [0, 1028] },
  ];
  const json = JSON.stringify({ segments: [{ terms }, { terms: terms.toReversed() }] });
  const testSet = JSON.parse(json);
  testSet.segments.forEach(termSharer());
  const [first, second, spanned] = testSet.segments[0].terms;
  expect(JSON.stringify(testSet)).toBe(json);
  expect(second).toBe(first);
  expect(testSet.segments[0].terms[6].referenceSpan).toBe(spanned.sourceSpan);
  expect(spanned.targets).toBe(first.targets);
});
