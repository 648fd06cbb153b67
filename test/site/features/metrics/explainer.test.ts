import { expect, it } from "vitest";
import { installedLanguages } from "../../../../cli/serve/installation.ts";
import { scoreExample } from "../../../../site/src/features/metrics/score-example.ts";
import { WORKINGS } from "../../../../site/src/features/metrics/working.ts";

const { systems } = await scoreExample({ loadLanguages: installedLanguages });

it.each(Object.keys(WORKINGS))("the steps shown for %s end at the scorer's number", (id) => {
  for (const { selection, scores } of systems)
    expect(100 * WORKINGS[id](selection).at(-1).value).toBeCloseTo(scores[id], 9);
});

it("the example has a reversal, and an output that is accurate without being consistent", () => {
  const [fluent, literal] = systems.map(({ scores }) => scores);
  expect(fluent.chrfpp).toBeGreaterThan(literal.chrfpp);
  expect([fluent.term_accuracy, literal.term_accuracy]).toEqual([40, 100]);
  expect(literal.coterm_flexible).toBeCloseTo((100 * ((2 / 3) ** 2 + (1 / 3) ** 2 + 1)) / 2, 9);
});
