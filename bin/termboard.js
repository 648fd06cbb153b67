#!/usr/bin/env node
// This folder is plain JavaScript, because it has to start on a Node that is too old for Termboard.
import { existsSync } from "node:fs";
import module from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { exitWithParent, nodeIsTooOld, ROOT, relaunch } from "./node-version.js";

const program = join(ROOT, "dist/cli/main.js");

if (nodeIsTooOld()) {
  relaunch();
} else if (existsSync(program)) {
  exitWithParent();
  // Node does without the cache where it cannot write.
  module.enableCompileCache(join(ROOT, "node_modules/.cache/termboard/compiled"));
  await import(pathToFileURL(program).href);
} else {
  console.error("Termboard is not built yet. Run `npm run build` in its folder.");
  process.exitCode = 1;
}
