import { execFileSync } from "node:child_process";
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../files.ts";
import { BIN } from "../server.ts";

const bundleOf = (build) => `// hash of ${build}\n(function () { console.log("${build}"); })`;

test("the code that was kept for one build is never run for another of the same length", () => {
  const path = writeFiles({
    "package.json": [JSON.stringify({ type: "module", engines: { node: ">=22.10.0" } })],
    "dist/cli/main.js": [],
  });
  cpSync(dirname(BIN), path("bin"), { recursive: true });
  function run(build) {
    writeFileSync(path("dist/cli/main.js"), bundleOf(build));
    return execFileSync(process.execPath, [path("bin/termboard.js"), "score"], { encoding: "utf8" });
  }
  expect(run("old")).toBe("old\n");
  expect(existsSync(path("node_modules/.cache/termboard/compiled/score.bin"))).toBe(true);
  expect(run("new")).toBe("new\n");
});
