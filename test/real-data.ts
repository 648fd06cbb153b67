import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { skipSuite } from "./skip.ts";

// The folder holds `data/` and `expected/`; docs/development.md lists what goes in them.
const root = process.env.TERMBOARD_TEST_DATA;

export const realPath = (...parts) => join(root, ...parts);
export const realFile = (...parts) => ({
  name: parts.at(-1).split("/").at(-1),
  bytes: readFileSync(realPath(...parts)),
});
export const realJson = (...parts) => JSON.parse(readFileSync(realPath(...parts), "utf8"));

/** A suite on real data. Its body does not run when there is none, so it may read files freely. */
export function describeRealData(name, body) {
  if (root) describe(name, body);
  else skipSuite(name, "TERMBOARD_TEST_DATA is not set");
}
