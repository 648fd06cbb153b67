#!/usr/bin/env node
// This folder is plain JavaScript, because it has to start on a Node that is too old for Termboard.
import { exitWithParent, nodeIsTooOld } from "./node-version.js";

if (nodeIsTooOld()) {
  (await import("./relaunch.js")).relaunch();
} else {
  exitWithParent();
  (await import("./run-bundle.js")).runBundle();
}
