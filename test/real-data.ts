import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe } from "vitest";
import { skipSuite } from "./skip.ts";

// The folder holds `data/` and `expected/`; docs/development.md lists what goes in them.
const root = process.env.TERMBOARD_TEST_DATA;

export const realPath = (...parts) => join(root, ...parts);
export const realFile = (...parts) => ({
  name: parts.at(-1).split("/").at(-1),
  bytes: readFileSync(realPath(...parts)),
});
export const realJson = (...parts) => JSON.parse(readFileSync(realPath(...parts), "utf8"));

/** Gives a folder with both tracks of WMT25, which lasts as long as the suite. */
export function wholeWmt25() {
  const folder = mkdtempSync(join(tmpdir(), "termboard-wmt25-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  cpSync(realPath("data/wmt25"), folder, { recursive: true });
  execFileSync("chmod", ["-R", "u+w", folder]);
  execFileSync("tar", ["-xf", realPath("data/wmt25-track2.tar.xz"), "-C", folder]);
  return folder;
}

/** Declares a suite on real data. Its body does not run when there is none, so it may read files freely. */
export function describeRealData(name, body) {
  if (root) describe(name, body);
  else skipSuite(name, "TERMBOARD_TEST_DATA is not set");
}
