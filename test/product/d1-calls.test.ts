import { expect, test } from "vitest";
import { visitCases } from "../../bench/d1-calls.ts";

// The calls in a row depend on timing, but they cannot be more than all the calls.
test("the main pages and an upload make few calls to D1, however many boards a task has", async () => {
  const visited = await visitCases({ testSets: 2, delayMs: 0, rounds: 1 });
  for (const { name, visits, mostCalls } of visited) {
    expect.soft(visits[0].calls, name).toBeGreaterThan(0);
    expect.soft(visits[0].calls, name).toBeLessThanOrEqual(mostCalls);
  }
});
