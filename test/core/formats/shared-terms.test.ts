import { expect, test } from "vitest";
import { shareTerms } from "../../../core/formats/shared-terms.ts";

test("equal occurrences are shared, and the test set's JSON stays the same", () => {
  const buoy = { source: "buoy", targets: ["bouée", "balise"] };
  const terms = [
    buoy,
    buoy,
    { ...buoy, sourceSpan: [0, 4] },
    { ...buoy, referenceSpan: [2, 7] },
    { ...buoy, preferred: "balise" },
    { ...buoy, targets: ["bouée"] },
  ];
  const json = JSON.stringify({ segments: [{ terms }, { terms: terms.toReversed() }] });
  const testSet = JSON.parse(json);
  shareTerms(testSet);
  const [first, second, spanned] = testSet.segments[0].terms;
  expect(JSON.stringify(testSet)).toBe(json);
  expect(second).toBe(first);
  expect(spanned.targets).toBe(first.targets);
});
