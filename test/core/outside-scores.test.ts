import { expect, it } from "vitest";
import { readScores } from "../../cli/commands/external-metrics/read-scores.ts";

it("reads decimals with a sign, an exponent or space around them", async () => {
  expect(await readScores(["1", " -0.5\t", "1e-05", ".25", "+3."], 5)).toEqual([1, -0.5, 0.00001, 0.25, 3]);
});

it.each(["", " ", "NaN", "inf", "Infinity", "1e999", "0x10", "1,5", "1 2", "Loading…"])(
  "refuses the line %j of an outside command, and names it",
  async (line) => {
    await expect(readScores(["1", line, "3"], 3)).rejects.toThrow(/^Line 2 .* not a finite number/);
  },
);

it("stops reading a command at the first line too many", async () => {
  function* endless() {
    for (;;) yield "1";
  }
  await expect(readScores(endless(), 3)).rejects.toThrow("Line 4 of the command's output is one too many");
});
