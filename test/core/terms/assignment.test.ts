import * as fc from "fast-check";
import { expect, test } from "vitest";
import { assign, bestFirst, worth } from "../../../core/terms/assignment.ts";
import { TIERS } from "../../../core/terms/form-index.ts";
import { overlap } from "../../../core/terms/stretch.ts";

const candidate = fc
  .tuple(fc.nat(9), fc.integer({ min: 1, max: 3 }), fc.constantFrom(...TIERS))
  .map(([from, length, tier]) => ({ from, to: from + length, tier, form: { length } }));

/** Some occurrences share a list of candidates, as those of one term do. */
const problem = (most) =>
  fc
    .record({
      lists: fc.array(fc.array(candidate, { maxLength: 4 }), { minLength: 4, maxLength: 4 }),
      terms: fc.array(fc.nat(3), { minLength: 1, maxLength: most, size: "max" }),
      nested: fc.array(fc.tuple(fc.nat(most), fc.nat(most)), { maxLength: most }),
    })
    .map(({ lists, terms, nested }) => ({
      candidates: terms.map((term) => lists[term].sort(bestFirst)),
      mayOverlap: (a, b) => terms[a] !== terms[b] && nested.some((pair) => pair.includes(a) && pair.includes(b)),
    }));

const isLegal = (chosen, mayOverlap) =>
  chosen.every((x, a) => chosen.every((y, b) => a === b || !x || !y || !overlap(x, y) || mayOverlap(a, b)));
const total = (chosen) => chosen.reduce((sum, each) => sum + worth(each), 0);

function bestTotal(candidates, mayOverlap, chosen = []) {
  if (!isLegal(chosen, mayOverlap)) return -1;
  if (chosen.length === candidates.length) return total(chosen);
  const options = [...candidates[chosen.length], undefined];
  return Math.max(...options.map((option) => bestTotal(candidates, mayOverlap, [...chosen, option])));
}

test("a sentence's assignment is as good as the best of all possible ones", async () => {
  const property = fc.property(problem(6), ({ candidates, mayOverlap }) => {
    expect(total(assign(candidates, mayOverlap))).toBe(bestTotal(candidates, mayOverlap));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("however many occurrences compete, each gets a candidate of its own and no forbidden overlap", async () => {
  const property = fc.property(problem(30), ({ candidates, mayOverlap }) => {
    const chosen = assign(candidates, mayOverlap);
    expect(isLegal(chosen, mayOverlap)).toBe(true);
    expect(chosen.every((each, index) => !each || candidates[index].includes(each))).toBe(true);
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
});
