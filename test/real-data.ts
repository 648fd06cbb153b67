import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe } from "vitest";
import { skipSuite } from "./skip.ts";

/**
 * The folder holds `data/`, which docs/development.md describes, and `expected/`. The tests that read a file of
 * `expected/` show its shape.
 *
 * - wmt25.json, tico19.json and wmt24-en-ja.json have sacreBLEU 2.6.0's scores for those outputs. tico19.json also has
 *   term scores from an independent implementation.
 * - awkward-text.json has sacreBLEU's tokens and scores for text on which Python and JavaScript differ.
 * - significance.json has reference intervals and p-values of the paired bootstrap.
 * - agreement.json has reference values for agreement statistics.
 */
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
