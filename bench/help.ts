import { execFileSync } from "node:child_process";
import { installed } from "../cli/serve/installation.ts";
import { type Figure, percentile } from "./figure.ts";

const RUNS = 21;

function medianMs(args: string[]): number {
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - start;
  });
  return percentile(times, 50);
}

/** By the clock, from the start of the process to its end. */
export async function run(): Promise<Figure[]> {
  return [
    { name: "termboard --help", value: medianMs([installed("bin/termboard.js"), "--help"]), unit: "ms", atMost: 200 },
    { name: "Node with nothing to do", value: medianMs(["--eval", ""]), unit: "ms" },
  ];
}
