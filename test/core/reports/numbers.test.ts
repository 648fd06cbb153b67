import { describe, expect, it } from "vitest";
import { intervalDecimals, scoreDecimals } from "../../../core/reports/decimals.ts";
import { formatFixed, formatInterval } from "../../../core/reports/numbers.ts";

describe("numbers", () => {
  it.each([
    ["comet", 0.63421, [0.62874, 0.63977], "0.6342 0.629–0.640"],
    ["comet", 0.63, [0.62, 0.64], "0.63 0.62–0.64"],
    ["comet", 0.63, [0.63, 0.63], "0.63 ±<0.01"],
    ["comet", 63.421, [62.874, 63.977], "63.42 62.9–64.0"],
    ["bleu", 0.63421, [0.61, 0.64], "0.63 0.61–0.64"],
  ])(
    "of %s at %d have the decimals that its scale needs, and no more than came",
    (metric, score, interval, written) => {
      const decimals = [scoreDecimals(metric, [score]), intervalDecimals(metric, [score])];
      expect(`${formatFixed(score, decimals[0])} ${formatInterval(interval, decimals[1])}`).toBe(written);
    },
  );

  it("make an interval with a dash, unless one is negative", () => {
    expect([formatInterval([1.04, 2]), formatInterval([-3, -1])]).toEqual(["1.0–2.0", "−3.0 to −1.0"]);
  });
});
